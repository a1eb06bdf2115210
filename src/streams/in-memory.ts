import { isBlob } from '../input/blob.js';
import { joinBytes } from '../input/join.js';
import { asProgressCallback } from '../input/progress.js';
import { asSignal, whenAborted } from '../input/signal.js';
import { wipe } from '../secrets.js';
import { Halt, runTask } from '../turns.js';
import { ArraySink } from './array-sink.js';
import { Conversion } from './conversion.js';
import { asStore } from './seekable/source.js';
import type { Transcoder } from './transcoder.js';

/** The input is converted in batches of this size. Each is wiped and dropped once it has been. */
const BATCH_BYTES = 4 * 2 ** 20;

/**
 * A whole conversion in memory, which needs no Web Streams. It copies bytes before it first waits, so the caller may
 * wipe them at once. `mostBytes` bounds the result, given the input's length.
 */
export async function convertAll(
  input: Uint8Array | Blob,
  options: { signal?: unknown; onProgress?: unknown },
  start: () => Transcoder,
  mostBytes: (inputLength: number) => number,
): Promise<Uint8Array<ArrayBuffer>> {
  const signal = asSignal(options.signal);
  const size = isBlob(input) ? input.size : input.length;
  const sink = new ArraySink(() => mostBytes(size));
  const conversion = new Conversion({ onProgress: asProgressCallback(options.onProgress) }, start);
  conversion.sink = sink;
  const halt = new Halt();
  const stopListening = whenAborted(signal, (reason) => conversion.stop(halt.stop(reason)));
  const write = (batch: Uint8Array): Promise<void> =>
    conversion.write(batch.length, () => batch).finally(() => wipe(batch));
  const copies: Uint8Array[] = [];
  try {
    if (isBlob(input)) {
      const store = asStore(input);
      // An empty Blob is fetched from too, which checks its size.
      for (let at = 0; at === 0 || at < size; at += BATCH_BYTES) {
        await write(await store.fetch(at, Math.min(BATCH_BYTES, size - at), signal));
      }
    } else {
      for (let at = 0; at < size; at += BATCH_BYTES) {
        copies.push(joinBytes([input.subarray(at, Math.min(size, at + BATCH_BYTES))]));
      }
      for (let batch = copies.shift(); batch; batch = copies.shift()) await write(batch);
    }
    await conversion.close();
    return await runTask(sink.result(), halt);
  } catch (error) {
    conversion.stop(error);
    sink.wipe();
    for (const batch of copies) wipe(batch);
    throw error;
  } finally {
    stopListening();
  }
}
