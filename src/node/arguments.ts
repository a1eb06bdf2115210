import type { Readable } from 'node:stream';
import type { Bytes } from '../input/bytes.js';
import { describe, invalid, kindOf } from '../input/describe.js';
import { asWholeNumber } from '../input/numbers.js';
import { wasUsed } from '../streams/inlet.js';
import { nodeStreams } from './system.js';

/**
 * A `{ readable, writable }` pair of Web Streams that transforms bytes, for `transformFile` and `toDuplex`. It can be
 * one of snowmelt's streams, such as `SealStream`, or any other, such as `CompressionStream`. Each pair can be used
 * only once.
 */
export interface TransformPair {
  /** The transform's output, in chunks of bytes. It must be unlocked, and must not have been read from. */
  readonly readable: ReadableStream<Bytes>;
  /** The transform's input. It must be unlocked, and must not have been written to. */
  readonly writable: WritableStream<Uint8Array<ArrayBuffer>>;
}

/** Refuses a pair that was already used. It would give only part of its output, or mix in the earlier data. */
export function asUnusedPair(value: unknown): TransformPair {
  const { readable, writable } = (value ?? {}) as Partial<TransformPair>;
  if (typeof readable?.getReader !== 'function' || typeof writable?.getWriter !== 'function') {
    throw invalid('stream', 'a { readable, writable } pair such as a SealStream', describe(value));
  }
  const isLocked = readable.locked || writable.locked;
  if (isLocked || wasUsed(writable) || nodeStreams().Readable.isDisturbed(readable as unknown as Readable)) {
    throw invalid('stream', 'unused', `one that ${isLocked ? 'is locked' : 'was used'}`, 'Make a new one each time.');
  }
  return { readable, writable };
}

export function asPath(name: string, value: unknown): string {
  if (typeof value === 'string' && value !== '' && !value.includes('\0')) return value;
  if (kindOf(value) === 'URL' && (value as URL).protocol === 'file:')
    return process.getBuiltinModule('node:url').fileURLToPath((value as URL).href);
  throw invalid(name, 'a path or a file: URL', value === '' ? 'an empty string' : describe(value));
}

export const asPathOrDescriptor = (name: string, value: unknown): string | number =>
  typeof value === 'number' ? asWholeNumber(name, value, 0, 2 ** 31 - 1) : asPath(name, value);
