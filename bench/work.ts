import { type BackendName, backends, useBackend } from 'snowmelt';
import type { NodePeers } from './peers/node.js';

/** A peer may return its result in parts, so that it is not timed joining them. */
export type Output = Uint8Array | ArrayBuffer | readonly Uint8Array[];

export interface Trial {
  output(): Output | Promise<Output>;
  /** Milliseconds for that many runs. */
  time(runs: number): number | Promise<number>;
}

export interface Contender {
  readonly name: string;
  /**
   * A `portable` peer runs in any JavaScript engine, so wasm is held against it. A `compiled` one is called from C or
   * Go, and gets a ratio of its own. The `plain` row is our wasm without relaxed SIMD. A `sibling` is another
   * algorithm of ours, on the same backend. A `context` row enters no ratio.
   */
  readonly league: 'ours' | 'native' | 'portable' | 'compiled' | 'plain' | 'sibling' | 'context';
  /** Set on our rows that get a ratio. */
  readonly backend?: BackendName;
  prepare(data: Uint8Array<ArrayBuffer>): Trial | Promise<Trial>;
  /** Replaces the comparison with the work's expected output. */
  check?(output: Uint8Array, data: Uint8Array): boolean | Promise<boolean>;
}

/** Processor time so far, in any one unit. */
export interface CpuTimes {
  readonly callingThread: number;
  readonly process: number;
}

export interface Work {
  /** Its speed depends on the garbage that ran before it, so each sample follows an untimed run of the same contender. */
  readonly followsItself?: boolean;
  readonly name: string;
  readonly sizes: readonly number[];
  /** The default is MB/s. A number asks for cycles a byte, at that many GHz, and `gigahertz` for cycles a call. */
  readonly unit?: 'calls a second' | 'µs' | 'ms' | number | { gigahertz: number };
  /** The right output: from an outside library, wherever one is at hand. */
  expected(data: Uint8Array<ArrayBuffer>): Output | Promise<Output>;
  /** Adds a column with the calling thread's share of the processor time, where that can be had. */
  cpuTimes?(): Promise<CpuTimes | undefined>;
  readonly contenders: readonly Contender[];
}

/** `node` is absent in a browser. */
export type Suite = (node: NodePeers | undefined) => Promise<Work[]>;

export const KiB = 1024;
export const MiB = 1024 * KiB;
export const MESSAGE_SIZES = [64, KiB, 16 * KiB, MiB];

export function patternBytes(length: number, seed = 1): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(length);
  for (let i = 0; i < length; i++) bytes[i] = Math.imul(i + seed, 0x9e3779b1) >>> 24;
  return bytes;
}

export function timed(run: () => Output): Trial {
  return {
    output: run,
    time(runs) {
      const start = performance.now();
      for (let i = 0; i < runs; i++) run();
      return performance.now() - start;
    },
  };
}

export function awaited(run: (keepOutput: boolean) => Promise<Output>): Trial {
  return {
    output: () => run(true),
    async time(runs) {
      const start = performance.now();
      for (let i = 0; i < runs; i++) await run(false);
      return performance.now() - start;
    },
  };
}

export function peer(name: string, league: Contender['league'], prepare: Contender['prepare']): Contender {
  return { name, league, prepare };
}

export function on(backend: BackendName, name: string, prepare: Contender['prepare']): Contender {
  return {
    name,
    league: 'ours',
    async prepare(data) {
      useBackend(backend);
      const trial = await prepare(data);
      const select = <Result>(act: () => Result): Result => {
        useBackend(backend);
        return act();
      };
      return { output: () => select(trial.output), time: (runs) => select(() => trial.time(runs)) };
    },
  };
}

/** One row for each backend but the fallback and, if `allocating` is given, one more for the best backend and for wasm. */
export function ours(prepare: Contender['prepare'], allocating?: Contender['prepare']): Contender[] {
  return backends()
    .filter((backend) => backend !== 'js')
    .flatMap((backend, rank) => [
      { ...on(backend, `snowmelt ${backend}`, prepare), backend },
      ...(allocating && (rank === 0 || backend === 'wasm')
        ? [on(backend, `snowmelt ${backend}, allocating`, allocating)]
        : []),
    ]);
}

/** A call that takes `out`. */
export type Convert = (data: Uint8Array, options?: { out: Uint8Array }) => Uint8Array;

/** `growth` is how much longer the output is than the data. */
export const withOut =
  (growth: number, convert: Convert): Contender['prepare'] =>
  (data) => {
    const out = new Uint8Array(data.length + growth);
    return timed(() => convert(data, { out }));
  };

/** Times a call with `out` and without. */
export function oursWithOut(growth: number, convert: Convert): Contender[] {
  return ours(withOut(growth, convert), (data) => timed(() => convert(data)));
}
