import { backends, threads, useBackend, useThreads } from 'snowmelt';
import { sameBytes } from '../measure.js';
import type { NodePeers } from '../peers/node.js';
import { awaited, type Contender, type CpuTimes, KiB, MiB, peer, type Trial, type Work } from '../work.js';

export const WRITE_BYTES = 64 * KiB;

type Pair = ReadableWritablePair<Uint8Array, Uint8Array<ArrayBuffer>>;

type Attach = (source: ReadableStream<Uint8Array<ArrayBuffer>>) => Promise<ReadableStream<Uint8Array>>;

/** Times a source, the stream and a sink, joined by pipes. */
export function piped(data: Uint8Array<ArrayBuffer>, makeStream: () => Pair, writeBytes = WRITE_BYTES): Trial {
  return pipedBy(data, async (source) => source.pipeThrough(makeStream()), writeBytes);
}

export function pipedBy(data: Uint8Array<ArrayBuffer>, attach: Attach, writeBytes = WRITE_BYTES): Trial {
  return drained(() => {
    let at = 0;
    const source = new ReadableStream<Uint8Array<ArrayBuffer>>({
      pull(controller) {
        controller.enqueue(data.subarray(at, at + writeBytes));
        at += writeBytes;
        if (at >= data.length) controller.close();
      },
    });
    return attach(source);
  });
}

/** Times the making of a stream, and a pipe from it to a sink. */
export function drained(start: () => Promise<ReadableStream<Uint8Array>>): Trial {
  return awaited(async (keepOutput) => {
    const output: Uint8Array[] = [];
    const sink = new WritableStream<Uint8Array>({
      write(chunk) {
        if (keepOutput) output.push(chunk);
      },
    });
    await (await start()).pipeTo(sink);
    return output;
  });
}

/** The bound for any stream on one thread: it only copies each write into fresh memory. */
export const plainCopy: Contender = {
  ...peer('A stream that only copies', 'context', (data) =>
    piped(data, () => new TransformStream({ transform: (chunk, controller) => controller.enqueue(chunk.slice()) })),
  ),
  check: sameBytes,
};

const DEFAULT_THREADS = threads();

/** Rows for the best backend and for wasm, with the default threads and with none. */
export function oursWithThreads(prepare: Contender['prepare']): Contender[] {
  const [best] = backends();
  // In Node, wasm has no threads. In a browser it is never named, since that would turn WebCrypto off.
  const settings = [
    { backend: best, count: DEFAULT_THREADS },
    { backend: best, count: 0 },
    ...(best === 'wasm' ? [] : [{ backend: 'wasm' as const, count: 0 }]),
  ];
  return settings.map(({ backend, count }, rank) => ({
    name: `snowmelt ${backend}, ${count || 'no'} threads`,
    league: 'ours',
    ...(rank !== 1 && { backend }),
    async prepare(data) {
      const trial = await prepare(data);
      async function select<Result>(act: () => Result | Promise<Result>): Promise<Result> {
        if (best !== 'wasm') useBackend(backend);
        useThreads(count);
        try {
          return await act();
        } finally {
          useThreads(DEFAULT_THREADS);
        }
      }
      return { output: () => select(trial.output), time: (runs) => select(() => trial.time(runs)) };
    },
  }));
}

/** A browser's server asks the browser; see bench/browser.ts. */
const askServer = async (): Promise<CpuTimes | undefined> => (await (await fetch('/cpu')).json()) ?? undefined;

export function streamWork(node: NodePeers | undefined, title: string, contenders: Contender[]): Work {
  return {
    name: `${title}, 64 KiB writes`,
    sizes: [128 * MiB],
    expected: (data) => data,
    followsItself: node !== undefined,
    cpuTimes: node?.cpuTimes ?? askServer,
    contenders,
  };
}
