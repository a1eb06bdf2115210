import { awaited, KiB, type Trial } from '../work.js';

export const WRITE_BYTES = 64 * KiB;

type Pair = ReadableWritablePair<Uint8Array, Uint8Array<ArrayBuffer>>;

type Attach = (source: ReadableStream<Uint8Array<ArrayBuffer>>) => Promise<ReadableStream<Uint8Array>>;

/** Times a source, the stream and a sink, joined by pipes. */
export function piped(data: Uint8Array<ArrayBuffer>, makeStream: () => Pair): Trial {
  return pipedBy(data, async (source) => source.pipeThrough(makeStream()));
}

export function pipedBy(data: Uint8Array<ArrayBuffer>, attach: Attach): Trial {
  return awaited(async (keepOutput) => {
    const output: Uint8Array[] = [];
    let at = 0;
    const source = new ReadableStream<Uint8Array<ArrayBuffer>>({
      pull(controller) {
        controller.enqueue(data.subarray(at, at + WRITE_BYTES));
        at += WRITE_BYTES;
        if (at >= data.length) controller.close();
      },
    });
    const sink = new WritableStream<Uint8Array>({
      write(chunk) {
        if (keepOutput) output.push(chunk);
      },
    });
    await (await attach(source)).pipeTo(sink);
    return output;
  });
}
