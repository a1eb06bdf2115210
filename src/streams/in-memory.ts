import { isBlob } from '../input/blob.js';
import { allocate } from '../input/output.js';
import { wipe } from '../secrets.js';
import { Store } from '../seekable/store.js';
import { runTask } from '../turns.js';
import { ArraySink } from './array-sink.js';
import { type PipeOptions, pipe, type Transcoder } from './pipe.js';

/** The input is converted in batches of this size. Each is wiped and dropped once it has been. */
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
  const [size, store] = isBlob(input) ? [input.size, new Store(input)] : [input.length];
  const sink = new ArraySink(() => mostBytes(size));
  /** The first is the one that the transcoder had last. */
  const batches: Uint8Array<ArrayBuffer>[] = [new Uint8Array(0)];
  const addBatch = (length: number): Uint8Array<ArrayBuffer> => batches[batches.push(allocate(length)) - 1];
  let position = 0;
  async function next(): Promise<Uint8Array | undefined> {
    wipe(batches.shift() as Uint8Array);
    // An empty Blob is fetched from too, which checks its size.
    if (position <= size)
      await store?.fetch(position, Math.min(BATCH_BYTES, size - position), options.signal, addBatch);
    position += BATCH_BYTES;
    return batches[0];
  }
  try {
    for (let at = 0; at < size && !isBlob(input); at += BATCH_BYTES) {
      const part = input.subarray(at, Math.min(size, at + BATCH_BYTES));
      addBatch(part.length).set(part);
    }
    await pipe(next, transcoder, sink, options);
    return await runTask(sink.result(), options.signal);
  } catch (error) {
    transcoder.destroy();
    sink.wipe();
    for (const batch of batches) wipe(batch);
    throw error;
  }
}
