import * as layout from '../generated/layout.js';
import type { Addon } from '../platform/types.js';

export const TAG_BYTES: 16 = layout.TAG_BYTES;

/** The first words of a request, and a checksum of what it must give; see known-answers.ts. */
export type KnownAnswer = readonly [request: readonly number[], checksum: number];

/** One wasm module's worth of algorithms. The build writes these into src/generated. */
export interface Family {
  readonly index: number;
  readonly name: string;
  /** Its `WebAssembly.Module`. */
  compile(): object;
  readonly knownAnswers: readonly KnownAnswer[];
}

export interface Algorithm {
  readonly family: Family;
  readonly id: number;
}

/** A cipher or hash: an algorithm, and its round count or shape where it has one. */
export interface Primitive {
  readonly algorithm: Algorithm;
  readonly variant?: number;
}

export type Direction = 'seal' | 'open';

/** What native/binding/wasm.c exports. */
export interface WasmExports {
  readonly memory: { readonly buffer: ArrayBuffer; grow(pages: number): number };
  workspace(): number;
  run(address?: number): number;
  wipe(length: number): void;
}

/** A way to run the C code: the addon, or a wasm instance. `run` and `runOn` return a status. */
export interface Engine {
  readonly workspace: Uint8Array;
  readonly features: number;
  /** Carries out the workspace's request in its window. */
  run(): number;
  /**
   * Carries out the workspace's request directly on the caller's arrays. Only an engine that can reach them has this.
   */
  readonly runOn?: (input: Uint8Array, output: Uint8Array) => number;
  /** Clears the first `length` bytes of the workspace, and whatever else a run may have left. */
  wipe(length: number): void;
  /** The addon, which provides the native threads. */
  readonly addon?: Addon;
  /** The `WebAssembly.Module`, which a Web Worker can run too. */
  readonly module?: object | undefined;
  /** A new copy of the module, with memory of its own. */
  readonly instantiate?: () => WasmExports;
}
