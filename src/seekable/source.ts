import { SnowmeltError, type SnowmeltErrorOptions } from '../errors.js';
import { asCount } from '../input/numbers.js';
import type { SignalOptions } from '../input/signal.js';

/** The options of a source's `stream`. A source that wraps another should pass them on. */
export interface SourceStreamOptions extends SignalOptions {
  /**
   * Given by a caller that authenticates the bytes. If the file seems to have changed, the source then calls this and
   * goes on, instead of failing.
   */
  onChange?: (() => void) | undefined;
}

/** Stored bytes that can be read anywhere. Several reads may be under way at once. */
export interface SeekableSource {
  readonly size: number;
  /** Resolves to exactly `length` bytes. It may ignore the signal. */
  read(offset: number, length: number, options?: SignalOptions): Promise<Uint8Array>;
  /** Gives the same bytes as they arrive. If a source has it, encrypted data is read through it instead of `read`. */
  stream?(offset: number, length: number, options?: SourceStreamOptions): ReadableStream<Uint8Array>;
  /** Called with an answer of `read` once snowmelt has copied it, so that the source can wipe it or use it again. */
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
