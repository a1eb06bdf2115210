// Opens the chunks that one range of plaintext lies in.
import { TAG_BYTES } from '../../engine/engine.js';
import { allocate } from '../../input/output.js';
import { whenAborted } from '../../input/signal.js';
import { type ChunkCodec, ChunkTranscoder } from '../chunk-transcoder.js';
import { Conversion, type Sink } from '../conversion.js';
import { Scratch } from '../scratch.js';
import { Feed } from './feed.js';
import type { Slots } from './slots.js';
import { blameChange, type Range, type Store, sourceFailed } from './source.js';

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

/** Gets a range in pieces. It either copies from each before it returns, a chunk at most, or keeps each with its whole buffer. */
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
  const { chunkBytes, startsAt, threadLimit, store } = row;
  const sealedBytes = chunkBytes + TAG_BYTES;
  const [firstIndex, endIndex] = [Math.floor(start / chunkBytes), Math.ceil(end / chunkBytes)];
  const stored = {
    start: startsAt + firstIndex * sealedBytes,
    end: Math.min(store.size, startsAt + endIndex * sealedBytes),
  };
  const feed = new Feed(stored, { store, slots: row.slots, chunkBytes: sealedBytes, isStream: 'keep' in receiver });
  const scratch = new Scratch();
  const conversion = new Conversion(
    { threadLimit },
    () => new ChunkTranscoder({ ...row.codec(), destroy() {} }, firstIndex),
  );
  conversion.sink = trimmingSink(receiver, scratch, chunkBytes, start % chunkBytes, end - start);
  const stopListening = whenAborted(signal, (reason) => feed.stop(conversion.stop(reason)));
  try {
    for (;;) {
      const piece = await conversion.unlessStopped(feed.next());
      if (piece === undefined) break;
      const { length } = piece;
      await conversion.write(length, () => {
        if (piece.length < length) throw sourceFailed('its answer shrank while it was in use');
        return piece;
      });
    }
    await conversion.close(endIndex > row.lastIndex);
  } catch (error) {
    feed.stop(error);
    throw blameChange(store, await conversion.fail(error));
  } finally {
    stopListening();
    scratch.wipe();
  }
}
