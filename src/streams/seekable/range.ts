// Opens the chunks that one range of plaintext lies in.
import { TAG_BYTES } from '../../engine/engine.js';
import { allocate } from '../../input/output.js';
import { whenAborted } from '../../input/signal.js';
import { type ChunkCodec, ChunkTranscoder } from '../chunk-transcoder.js';
import { Conversion, type Sink } from '../conversion.js';
import { Scratch } from '../scratch.js';
import { Feed } from './feed.js';
import type { Slots } from './slots.js';
import { blameChange, type Range, type Store } from './source.js';

/** A row of chunks, each with a tag, that runs to the end of its store. */
export interface ChunkRow {
  readonly startsAt: number;
  /** The plaintext length of every chunk but the last. */
  readonly chunkBytes: number;
  readonly lastIndex: number;
  readonly threadLimit: number;
  /** Opens the chunks of one read. Its key is the row's, so the read does not destroy it. */
  codec(): ChunkCodec;
  destroy(): void;
}

/** A row where it is stored. */
export interface StoredRow extends ChunkRow {
  readonly store: Store;
  readonly slots: Slots;
}

/** Where the chunks from `firstIndex` up to `endIndex` lie in the store. */
export function storedRangeOf({ startsAt, chunkBytes, store }: StoredRow, firstIndex: number, endIndex: number): Range {
  const offsetOf = (index: number): number => startsAt + index * (chunkBytes + TAG_BYTES);
  return { start: offsetOf(firstIndex), end: Math.min(store.size, offsetOf(endIndex)) };
}

/** Gets a range in pieces. It either copies from each before it returns, or keeps each with its whole buffer. */
export type Receiver =
  { copy(piece: Uint8Array): void } | { keep(piece: Uint8Array<ArrayBuffer>): void; room(): Promise<void> | undefined };

/** Passes on `length` bytes of plaintext, after the first `skipped`. */
function trimmingSink(receiver: Receiver, scratch: Scratch, chunkBytes: number, skipped: number, length: number): Sink {
  const keeps = 'keep' in receiver;
  let position = -skipped;
  return {
    allocate: (count) => (keeps ? allocate(count) : scratch.take(count)),
    discard: (bytes) => scratch.giveBack(bytes),
    room: () => (keeps ? receiver.room() : undefined),
    emit(bytes) {
      const [start, end] = [Math.max(0, -position), Math.min(bytes.length, length - position)];
      position += bytes.length;
      if (keeps && end - start === bytes.length) return receiver.keep(bytes);
      for (let at = start; at < end; ) {
        const next = Math.min(end, at - (at % chunkBytes) + chunkBytes);
        if (keeps) receiver.keep(bytes.slice(at, next));
        else receiver.copy(bytes.subarray(at, next));
        at = next;
      }
      scratch.giveBack(bytes);
    },
  };
}

/** Rejects only after the receiver has had all that is authentic. */
export async function openRange(
  row: StoredRow,
  { start, end }: Range,
  signal: AbortSignal | undefined,
  receiver: Receiver,
): Promise<void> {
  const { chunkBytes, threadLimit, store } = row;
  const sealedBytes = chunkBytes + TAG_BYTES;
  const [firstIndex, endIndex] = [Math.floor(start / chunkBytes), Math.ceil(end / chunkBytes)];
  const feed = new Feed(storedRangeOf(row, firstIndex, endIndex), {
    store,
    slots: row.slots,
    chunkBytes: sealedBytes,
    isStream: 'keep' in receiver,
  });
  const scratch = new Scratch();
  const conversion = new Conversion(
    { threadLimit },
    () => new ChunkTranscoder({ ...row.codec(), destroy() {} }, firstIndex),
  );
  const sink = trimmingSink(receiver, scratch, chunkBytes, start % chunkBytes, end - start);
  // Stopping the feed also ends the wait for its next piece.
  conversion.sink = { ...sink, fail: (reason) => feed.stop(reason) };
  const stopListening = whenAborted(signal, (reason) => conversion.stop(reason));
  try {
    await feed.pourInto(conversion);
    await conversion.close(endIndex > row.lastIndex);
  } catch (error) {
    throw blameChange(store, await conversion.fail(error));
  } finally {
    stopListening();
    scratch.wipe();
  }
}
