import { type Destroyable, destroyable } from '../destroyable.js';
import { SnowmeltError } from '../errors.js';
import { asCallback } from '../input/callback.js';
import { asOptions } from '../input/options.js';
import { allocate } from '../input/output.js';
import { asSignal, Cancellation, type SignalOptions, signalIn, throwIfAborted } from '../input/signal.js';
import { wipe } from '../secrets.js';
import { BufferPool } from '../streams/buffer-pool.js';
import { Outlet } from '../streams/outlet.js';
import { type Sink, type StreamOptions, sinkOf } from '../streams/pipe.js';
import { asRange, type Range } from './source.js';

/**
 * Reads any byte range of a file without processing the rest. A reader from `openSeekable` returns authenticated
 * plaintext. A reader for an upload, from `sealSeekable` or `encryptSeekable`, returns the encrypted file.
 *
 * Reads can run concurrently. Aborting one read never fails another, and damage fails only the ranges that touch it.
 * Call `destroy()` when you are done: it wipes the keys and the cache, and fails the reads in progress. It does not
 * close the source.
 */
export interface SeekableReader extends Destroyable {
  /**
   * The total number of bytes that can be read. From `openSeekable` it is the plaintext's length, which has been
   * authenticated. For an upload it is the encrypted file's length.
   */
  readonly size: number;
  /**
   * Reads a range into a new array. It returns the whole range or rejects, and never returns a partial result. A range
   * that passes `size` is cut there, so the result can be shorter than `length`, or empty.
   *
   * At most six calls of the source's `read` run at once, and the rest are queued. In a reader from `openSeekable`,
   * ranges of up to 256 KiB share their fetches, and a cache of the latest 1 MiB of plaintext. When such reads are
   * sequential, up to 512 KiB more is read ahead. A reader for an upload has no cache, and encrypts every 256 KiB
   * segment that the range touches, so read some MiB at a time from it.
   *
   * @param offset The position of the first byte, counted from 0.
   * @param length The number of bytes to read.
   * @param options `signal` rejects this read, and no other, with its reason.
   * @throws `AUTH_FAILED` if a chunk in the range is damaged or forged. `SOURCE_FAILED` if the source cannot be read or
   * has changed. `DESTROYED` after `destroy()`. `INVALID_ARGUMENT` if `offset` or `length` is not a whole number from 0
   * to 2^53 - 1, or an option is bad. `LIMIT_EXCEEDED` if the range does not fit in one array. `INTERRUPTED` if a Web
   * Worker dies. An error from your own source passes through unchanged.
   */
  read(offset: number, length: number, options?: SignalOptions): Promise<Uint8Array<ArrayBuffer>>;
  /**
   * Returns a range as a `ReadableStream`, which fetches from the source as you read. Use it for ranges that are too
   * large to hold in memory. A range that passes `size` is cut there. If the data is damaged, you first get the
   * authentic bytes before the damage, and then the error.
   *
   * @param offset The position of the first byte. The default is 0.
   * @param length The number of bytes to read. By default the stream goes to the end.
   * @param options `signal` fails the stream with its reason. `onProgress` gets the number of bytes delivered so far.
   * @throws `INVALID_ARGUMENT` if `offset` or `length` is not a whole number from 0 to 2^53 - 1, or an option is bad.
   * `DESTROYED` after `destroy()`. `UNSUPPORTED` if the runtime has no Web Streams. The stream itself fails with
   * `AUTH_FAILED` if a chunk is damaged or forged, `SOURCE_FAILED` if the source cannot be read or has changed,
   * `DESTROYED` if the reader is destroyed, and `INTERRUPTED` if a Web Worker dies.
   */
  stream(offset?: number, length?: number, options?: StreamOptions): ReadableStream<Uint8Array<ArrayBuffer>>;
}

/** A sink that can also copy bytes without taking ownership of them, such as part of a chunk. */
export type RangeSink = Sink & { copy(bytes: Uint8Array): void };

/** Sends a range that is not empty to a sink. */
export type SendRange = (range: Range, sink: RangeSink, signal: AbortSignal) => Promise<void>;

/** Sends a range to `copy`, which may not keep the bytes that it is given. */
export function lendRange(send: SendRange, range: Range, signal: AbortSignal, copy: RangeSink['copy']): Promise<void> {
  const buffers = new BufferPool();
  function write(bytes: Uint8Array): void {
    copy(bytes);
    buffers.discard(bytes);
  }
  return send(range, Object.assign(sinkOf(buffers, write), { copy }), signal).finally(() => buffers.wipe());
}

/** Builds a reader. Destroying it cancels `lifetime`, which aborts every read. */
export function readerOf(size: number, sendRange: SendRange, lifetime: Cancellation): SeekableReader {
  const send: SendRange = async (range, sink, signal) => {
    throwIfAborted(signal);
    if (range.end > range.start) await sendRange(range, sink, signal);
  };

  async function read(offset: unknown, length: unknown, options?: unknown): Promise<Uint8Array<ArrayBuffer>> {
    const range = asRange(offset, length, size);
    const given = signalIn(options);
    const output = allocate(range.end - range.start);
    let at = 0;
    function copy(piece: Uint8Array): void {
      output.set(piece, at);
      at += piece.length;
    }
    const fill = (signal: AbortSignal): Promise<void> => lendRange(send, range, signal, copy);
    try {
      await (given ? new Cancellation(lifetime.signal, given).run(fill) : fill(lifetime.signal));
      return output;
    } catch (error) {
      wipe(output.subarray(0, at));
      throw error;
    }
  }

  function stream(offset: unknown = 0, length: unknown = size, options?: unknown): Outlet['readable'] {
    // A reader can be used as a source, so it accepts `onChange`. It never calls that, since its content cannot change.
    const checked = asOptions(options, ['signal', 'onProgress', 'onChange']);
    const range = asRange(offset, length, size);
    const onProgress = asCallback('onProgress', checked.onProgress);
    throwIfAborted(lifetime.signal);
    const cancellation = new Cancellation(lifetime.signal, asSignal(checked.signal));
    const start = (): Promise<void> => send(range, outlet, cancellation.signal);
    const outlet: Outlet = new Outlet(cancellation, { onProgress, start });
    return outlet.readable;
  }

  return destroyable({ size, read, stream }, () =>
    lifetime.cancel(new SnowmeltError('DESTROYED', 'This reader was destroyed. Open a new one.')),
  );
}
