// Opens the chunks that one range of plaintext lies in.
import { TAG_BYTES } from '../../engine/engine.js';
import { allocate } from '../../input/output.js';
import { whenAborted } from '../../input/signal.js';
import { type ChunkCodec, ChunkTranscoder } from '../chunk-transcoder.js';
import { Conversion, type Sink } from '../conversion.js';
import { Scratch } from '../scratch.js';
import { type Store, sourceFailed } from './source.js';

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

/** Gets a range in pieces. It either copies from each before it returns, or keeps each with its whole buffer. */
export type Receiver =
  { copy(piece: Uint8Array): void } | { keep(piece: Uint8Array<ArrayBuffer>): void; room(): Promise<void> | undefined };

/** The most plaintext that one fetch covers. */
const MAX_FETCH_BYTES = 4 * 2 ** 20;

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

/** Rejects only after the receiver has had all that is authentic. Each fetch is twice the one before, up to the most. */
export async function openRange(
  store: Store,
  row: ChunkRow,
  { start, end }: { start: number; end: number },
  signal: AbortSignal | undefined,
  receiver: Receiver,
  firstFetchBytes = MAX_FETCH_BYTES,
): Promise<void> {
  const { chunkBytes, startsAt, threadLimit } = row;
  const sealedBytes = chunkBytes + TAG_BYTES;
  const [firstIndex, endIndex] = [Math.floor(start / chunkBytes), Math.ceil(end / chunkBytes)];
  const scratch = new Scratch();
  const conversion = new Conversion(
    { threadLimit },
    () => new ChunkTranscoder({ ...row.codec(), destroy() {} }, firstIndex),
  );
  conversion.sink = trimmingSink(receiver, scratch, chunkBytes, start % chunkBytes, end - start);
  const stopListening = whenAborted(signal, (reason) => conversion.stop(reason));
  try {
    for (
      let index = firstIndex, limit = firstFetchBytes;
      index < endIndex;
      limit = Math.min(2 * limit, MAX_FETCH_BYTES)
    ) {
      const count = Math.min(endIndex - index, limit / chunkBytes + 1);
      const from = startsAt + index * sealedBytes;
      const length = Math.min(count * sealedBytes, store.size - from);
      if (index > firstIndex) await conversion.whenWanted();
      const batch = await store.fetch(from, length, signal);
      await conversion.write(length, () => {
        if (batch.length < length) throw sourceFailed('its answer shrank while it was in use');
        return batch;
      });
      index += count;
    }
    await conversion.close(endIndex > row.lastIndex);
  } catch (error) {
    throw await conversion.fail(error);
  } finally {
    stopListening();
    scratch.wipe();
  }
}
