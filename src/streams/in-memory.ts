import { isBlob } from '../input/blob.js';
import { joinBytes } from '../input/join.js';
import { wipe } from '../secrets.js';
import { pipeRange } from '../seekable/read-ahead.js';
import { Store } from '../seekable/store.js';
import { runTask } from '../turns.js';
import { ArraySink } from './array-sink.js';
import { type PipeOptions, pipe, type Transcoder } from './pipe.js';

/** Bytes are copied in batches of this size. Each is wiped and dropped once it has been converted. */
const BATCH_BYTES = 4 * 2 ** 20;

/**
 * Converts bytes or a Blob into one array, with no need for Web Streams. It copies bytes before it first waits, so the
 * caller may wipe them at once. `mostBytes` bounds the result, given the input's length.
 */
export async function convertAll(
  input: Uint8Array | Blob,
  transcoder: Transcoder,
  mostBytes: (inputLength: number) => number,
  options: PipeOptions,
): Promise<Uint8Array<ArrayBuffer>> {
  const size = isBlob(input) ? input.size : input.length;
  const sink = new ArraySink(() => mostBytes(size));
  /** `batches[0]` is the batch that the transcoder received most recently. */
  const batches: Uint8Array[] = [new Uint8Array(0)];
  async function nextBatch(): Promise<Uint8Array | undefined> {
    wipe(batches.shift() as Uint8Array);
    return batches[0];
  }
  try {
    if (isBlob(input)) await pipeRange(new Store(input), { start: 0, end: size }, transcoder, sink, options);
    else {
      for (let at = 0; at < size; at += BATCH_BYTES)
        batches.push(joinBytes([input.subarray(at, Math.min(size, at + BATCH_BYTES))]));
      await pipe(nextBatch, transcoder, sink, options);
    }
    return await runTask(sink.result(), options.signal);
  } catch (error) {
    transcoder.destroy?.();
    sink.wipe();
    for (const batch of batches) wipe(batch);
    throw error;
  }
}
