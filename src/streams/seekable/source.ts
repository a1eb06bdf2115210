import { SnowmeltError } from '../../errors.js';
import { isBlob } from '../../input/blob.js';
import { asBytes, type Bytes, isBytes, NO_BYTES } from '../../input/bytes.js';
import { describe, invalid } from '../../input/describe.js';
import { asCount } from '../../input/numbers.js';
import { asOptions } from '../../input/options.js';
import { asSignal, type SignalOptions, unlessAborted } from '../../input/signal.js';

/** Stored bytes that can be read anywhere. Several reads may be under way at once. */
export interface SeekableSource {
  readonly size: number;
  /** Resolves to exactly `length` bytes. It may ignore the signal. */
  read(offset: number, length: number, options?: SignalOptions): Promise<Uint8Array>;
}

/** A source whose every answer is checked. An error of its own passes through unchanged. */
export interface Store {
  readonly size: number;
  fetch(offset: number, length: number, signal: AbortSignal | undefined): Promise<Uint8Array>;
}

export function sourceFailed(cause: string, options?: { cause: unknown }): SnowmeltError {
  return new SnowmeltError('SOURCE_FAILED', `The source cannot be read: ${cause}.`, options);
}

function asSource(value: unknown): SeekableSource {
  if (isBytes(value)) {
    return {
      size: asBytes('source', value).length,
      read: async (offset, length) => asBytes('source', value as Bytes).subarray(offset, offset + length),
    };
  }
  if (isBlob(value)) {
    return {
      size: value.size,
      read: async (offset, length) => new Uint8Array(await value.slice(offset, offset + length).arrayBuffer()),
    };
  }
  if (typeof (value as Partial<SeekableSource> | undefined)?.read === 'function') return value as SeekableSource;
  const hint = 'For a URL pass await httpSource(url), and for a path await fileSource(path).';
  throw invalid('source', 'bytes, a Blob or { size, read }', describe(value), hint);
}

export function asStore(value: unknown): Store {
  const source = asSource(value);
  return {
    size: asCount('source.size', source.size),
    async fetch(offset, length, signal) {
      const answer = await unlessAborted(signal, () =>
        length === 0 ? NO_BYTES : source.read(offset, length, { signal }),
      );
      const bytes = isBytes(answer) ? asBytes("The source's answer", answer) : undefined;
      if (bytes?.length === length) return bytes;
      throw sourceFailed(`asked for ${length} bytes at ${offset}, it gave ${bytes?.length ?? describe(answer)}`);
    },
  };
}

/** Checks the arguments of a read, and cuts its range at `size`. */
export function asRange(offset: unknown, length: unknown, size: number): { start: number; end: number } {
  const start = Math.min(asCount('offset', offset), size);
  return { start, end: start + Math.min(asCount('length', length), size - start) };
}

export function signalIn(options: unknown): AbortSignal | undefined {
  return asSignal(asOptions(options, ['signal']).signal);
}
