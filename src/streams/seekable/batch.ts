// Opens a few chunks one by one on the calling thread. For so little, a conversion would cost more than the cipher.
import { TAG_BYTES } from '../../engine/engine.js';
import { allocate } from '../../input/output.js';
import { throwIfAborted } from '../../input/signal.js';
import { pauseIfDue } from '../../turns.js';
import type { Scratch } from '../scratch.js';
import { type StoredRow, storedRangeOf } from './range.js';
import { answerShrank, blameChange, type Download } from './source.js';

export interface BatchRequest {
  readonly firstIndex: number;
  readonly endIndex: number;
  readonly signal: AbortSignal;
  readonly scratch: Scratch;
  /** Gets each authentic chunk as soon as it has arrived, in memory from `scratch`. */
  keep(plaintext: Uint8Array): void;
}

export async function openBatch(
  row: StoredRow,
  { firstIndex, endIndex, signal, scratch, keep }: BatchRequest,
): Promise<void> {
  const { store, slots } = row;
  const codec = row.codec();
  const range = storedRangeOf(row, firstIndex, endIndex);
  const length = range.end - range.start;
  let [index, at] = [firstIndex, 0];

  /** Opens the next chunk, if it lies in the first `arrived` bytes. */
  function openNext(stored: Uint8Array, arrived: number): boolean {
    const end = Math.min(at + codec.chunkBytes, length);
    if (at === length || end > arrived) return false;
    throwIfAborted(signal);
    if (stored.length < length) throw answerShrank();
    const plaintext = scratch.take(end - at - TAG_BYTES);
    const fault = codec.convert(
      { index, input: stored.subarray(at, end), endsStream: index === row.lastIndex },
      plaintext,
    );
    if (fault) {
      scratch.giveBack(plaintext);
      throw blameChange(store, fault.error);
    }
    keep(plaintext);
    [index, at] = [index + 1, end];
    return true;
  }

  async function pour(download: Download): Promise<Uint8Array> {
    const stored = allocate(length);
    let arrived = 0;
    await download.pour(range, signal, (piece) => {
      stored.set(piece, arrived);
      arrived += piece.length;
      while (openNext(stored, arrived));
      return undefined;
    });
    return stored;
  }

  await slots.use(signal, async () => {
    const stored = await (store.download ? pour(store.download) : store.fetch(range.start, length, signal));
    for (let wait = pauseIfDue(); wait; wait = pauseIfDue()) await wait;
    // All in one go: once the read has its chunks, the source may be asked again, and use that memory.
    while (openNext(stored, length));
  });
}
