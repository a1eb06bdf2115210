import { awaited, KiB, type Trial } from '../work.js';

export const WRITE_BYTES = 64 * KiB;

type Pair = ReadableWritablePair<Uint8Array, Uint8Array<ArrayBuffer>>;

/** Times a source, the stream and a sink, joined by pipes. */
export function piped(data: Uint8Array<ArrayBuffer>, makeStream: () => Pair | Promise<Pair>): Trial {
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
    await source.pipeThrough(await makeStream()).pipeTo(sink);
    return output;
  });
}
