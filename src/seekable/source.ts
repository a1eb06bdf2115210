import { SnowmeltError, type SnowmeltErrorOptions } from '../errors.js';
import { asCount } from '../input/numbers.js';
import type { SignalOptions } from '../input/signal.js';

/**
 * The options that a `SeekableSource` receives in its `stream` method. A source that wraps another source should pass
 * them on.
 */
export interface SourceStreamOptions extends SignalOptions {
  /**
   * A callback that tells the reader that the file seems to have changed, for example because its ETag differs. If it
   * is set, the source should call it and continue, instead of failing. The reader then reports a later bad tag as
   * `SOURCE_FAILED` instead of `AUTH_FAILED`.
   *
   * Pass it only if you authenticate the bytes, because the stream can then mix two versions of the file.
   */
  onChange?: (() => void) | undefined;
}

/**
 * Stored bytes that can be read at any offset: the input of `openSeekable` and of uploads. `httpSource` and
 * `fileSource` return one. To use other storage, pass your own object with `size` and `read`. A source that wraps
 * another source should also pass on `stream` and `recycle`, with their arguments.
 */
export interface SeekableSource {
  /** The total length of the stored data, in bytes. */
  readonly size: number;
  /**
   * Reads `length` bytes, starting at `offset`. Several calls can be in progress at once.
   *
   * Your own source must resolve to exactly `length` bytes, or the reader fails with `SOURCE_FAILED`. It can ignore
   * `options.signal`, and the errors that it throws reach the caller unchanged. The sources from `httpSource` and
   * `fileSource` cut a range that passes `size`.
   *
   * @throws From `httpSource` and `fileSource`: `SOURCE_FAILED` if a request fails or the file has changed,
   * `INVALID_ARGUMENT` for a bad offset, length or option, and `LIMIT_EXCEEDED` if the range does not fit in one array.
   * From `fileSource`: `DESTROYED` after `close()`.
   */
  read(offset: number, length: number, options?: SignalOptions): Promise<Uint8Array>;
  /**
   * Returns exactly `length` bytes, starting at `offset`, as a stream that delivers them as they arrive. If a source
   * has this method, readers fetch encrypted data through it instead of `read`, in ranges of up to 128 MiB, so a long
   * range takes few requests. Uploads always use `read`.
   *
   * @throws From `httpSource`: `INVALID_ARGUMENT` for a bad offset, length or option, and `UNSUPPORTED` if the runtime
   * has no Web Streams. The stream itself fails with `SOURCE_FAILED` if a request fails, or if the file has changed and
   * `options.onChange` is not set.
   */
  stream?(offset: number, length: number, options?: SourceStreamOptions): ReadableStream<Uint8Array>;
  /**
   * Called with an array that `read` returned, after snowmelt has copied it. The source can then wipe the array or
   * reuse it. `fileSource` does both.
   */
  recycle?(answer: Uint8Array): void;
}

/** From `start` up to, and not including, `end`. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

export function sourceFailed(cause: string, options?: SnowmeltErrorOptions): SnowmeltError {
  return new SnowmeltError('SOURCE_FAILED', `The source cannot be read: ${cause}.`, options);
}

/** Checks the arguments of a read, and cuts its range at `size`. */
export function asRange(offset: unknown, length: unknown, size: number): Range {
  const start = Math.min(asCount('offset', offset), size);
  return { start, end: start + Math.min(asCount('length', length), size - start) };
}
