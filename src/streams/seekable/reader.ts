import { streamClasses } from '#platform';
import { type Destroyable, destroyable } from '../../destroyable.js';
import { TAG_BYTES } from '../../engine/layout.js';
import { SnowmeltError } from '../../errors.js';
import { asOptions } from '../../input/options.js';
import { allocate } from '../../input/output.js';
import { asSignal, type SignalOptions, throwIfAborted, whenAborted } from '../../input/signal.js';
import { pauseIfDue } from '../../turns.js';
import { asProgressCallback, type StreamOptions } from '../pump.js';
import { asRange, type Store, signalIn, sourceFailed } from './source.js';

/** Random access to encrypted data. Ranges are in plaintext bytes, and are cut at its end. */
export interface SeekableReader extends Destroyable {
  /** The length of the plaintext, which is authenticated. */
  readonly size: number;
  /** All of the range, or nothing. */
  read(offset: number, length: number, options?: SignalOptions): Promise<Uint8Array<ArrayBuffer>>;
  /** From the start and to the end, by default. `onProgress` is given the plaintext bytes so far. */
  stream(offset?: number, length?: number, options?: StreamOptions): ReadableStream<Uint8Array<ArrayBuffer>>;
}

/** A row of chunks, each with a tag, that runs to the end of its store. */
export interface ChunkRow {
  readonly startsAt: number;
  /** The plaintext length of every chunk but the last. */
  readonly chunkBytes: number;
  readonly lastIndex: number;
  /** Fills `output`, which is a tag shorter than `sealed`, or throws. */
  open(index: number, sealed: Uint8Array, output: Uint8Array): void;
  destroy(): void;
}

/** The most plaintext that one fetch covers. A stream starts smaller, so that its first bytes come soon. */
const MAX_FETCH_BYTES = 4 * 2 ** 20;
const FIRST_STREAM_FETCH_BYTES = 2 ** 20;

/** Yields one chunk's share of a range at a time, in an array that the next one overwrites. */
async function* piecesOf(
  store: Store,
  row: ChunkRow,
  { start, end }: { start: number; end: number },
  fetchBytes: number,
  signal: AbortSignal,
): AsyncGenerator<Uint8Array> {
  const { chunkBytes, startsAt } = row;
  const sealedBytes = chunkBytes + TAG_BYTES;
  const scratch = new Uint8Array(chunkBytes);
  let index = Math.floor(start / chunkBytes);
  try {
    for (let limit = fetchBytes; index * chunkBytes < end; limit = Math.min(2 * limit, MAX_FETCH_BYTES)) {
      const count = Math.min(Math.ceil(end / chunkBytes) - index, limit / chunkBytes + 1);
      const from = startsAt + index * sealedBytes;
      const batch = await store.fetch(from, Math.min(count * sealedBytes, store.size - from), signal);
      for (let i = 0; i < count; i++, index++) {
        await pauseIfDue();
        throwIfAborted(signal);
        const length = Math.min(sealedBytes, store.size - from - i * sealedBytes);
        const sealed = batch.subarray(i * sealedBytes, i * sealedBytes + length);
        if (sealed.length < length) throw sourceFailed('its answer shrank while it was in use');
        const plaintext = scratch.subarray(0, length - TAG_BYTES);
        row.open(index, sealed, plaintext);
        yield plaintext.subarray(Math.max(0, start - index * chunkBytes), end - index * chunkBytes);
      }
    }
  } finally {
    scratch.fill(0);
  }
}

/** A signal for each read under way, which fires with the caller's own or when the reader is destroyed. */
class Reads {
  readonly #open = new Set<AbortController>();
  #destroyed: SnowmeltError | undefined;

  begin(signal: AbortSignal | undefined): { controller: AbortController; end(): void } {
    if (this.#destroyed) throw this.#destroyed;
    const controller = new AbortController();
    const stopListening = whenAborted(signal, (reason) => controller.abort(reason));
    this.#open.add(controller);
    return {
      controller,
      end: () => {
        stopListening();
        this.#open.delete(controller);
      },
    };
  }

  destroy(): void {
    this.#destroyed = new SnowmeltError('DESTROYED', 'This reader was destroyed. Open a new one.');
    for (const controller of this.#open) controller.abort(this.#destroyed);
  }
}

function readerOf(store: Store, row: ChunkRow): SeekableReader {
  const size = store.size - row.startsAt - (row.lastIndex + 1) * TAG_BYTES;
  const reads = new Reads();

  async function read(offset: unknown, length: unknown, options?: unknown): Promise<Uint8Array<ArrayBuffer>> {
    const range = asRange(offset, length, size);
    const output = allocate(range.end - range.start);
    const { controller, end } = reads.begin(signalIn(options));
    let at = 0;
    try {
      throwIfAborted(controller.signal);
      if (output.length === 0) return output;
      for await (const piece of piecesOf(store, row, range, MAX_FETCH_BYTES, controller.signal)) {
        output.set(piece, at);
        at += piece.length;
      }
      return output;
    } catch (error) {
      output.fill(0, 0, at);
      throw error;
    } finally {
      end();
    }
  }

  function stream(
    offset: unknown = 0,
    length: unknown = size,
    options?: unknown,
  ): ReadableStream<Uint8Array<ArrayBuffer>> {
    const checked = asOptions(options, ['signal', 'onProgress']);
    const onProgress = asProgressCallback(checked.onProgress);
    const range = asRange(offset, length, size);
    const { controller, end } = reads.begin(asSignal(checked.signal));
    const pieces = piecesOf(store, row, range, FIRST_STREAM_FETCH_BYTES, controller.signal);
    let delivered = 0;

    async function pull(outlet: ReadableStreamDefaultController): Promise<void> {
      const { value } = range.start + delivered < range.end ? await pieces.next() : { value: undefined };
      throwIfAborted(controller.signal);
      if (value === undefined) {
        outlet.close();
        return controller.abort();
      }
      const piece = value.slice();
      delivered += piece.length;
      onProgress?.(delivered);
      outlet.enqueue(piece);
    }

    // Nothing is queued, so an error never overtakes a chunk. Every ending passes through the signal.
    return new (streamClasses().ReadableStream)(
      {
        start(outlet) {
          whenAborted(controller.signal, (reason) => {
            outlet.error(reason);
            end();
            void pieces.return(undefined);
          });
        },
        pull: (outlet) => pull(outlet).catch((error) => controller.abort(error)),
        cancel: (reason) => controller.abort(reason),
      },
      { highWaterMark: 0 },
    );
  }

  return destroyable({ size, read, stream }, () => {
    reads.destroy();
    row.destroy();
  });
}

/** Authenticates the last chunk as the last, which vouches for the size. Takes charge of `row`. */
export async function openRow(store: Store, row: ChunkRow, signal: AbortSignal | undefined): Promise<SeekableReader> {
  const lastAt = row.startsAt + row.lastIndex * (row.chunkBytes + TAG_BYTES);
  const plaintext = new Uint8Array(store.size - lastAt - TAG_BYTES);
  try {
    row.open(row.lastIndex, await store.fetch(lastAt, store.size - lastAt, signal), plaintext);
    return readerOf(store, row);
  } catch (error) {
    row.destroy();
    throw error;
  } finally {
    plaintext.fill(0);
  }
}
