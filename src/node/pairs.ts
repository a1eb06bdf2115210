import { Readable } from 'node:stream';
import type { Bytes } from '../input/bytes.js';
import { describe, invalid } from '../input/describe.js';
import { wasUsed } from '../streams/stream-pair.js';

/** One of snowmelt's streams, or anyone's, such as a `CompressionStream`. */
export interface TransformPair {
  readonly readable: ReadableStream<Bytes>;
  readonly writable: WritableStream<Uint8Array<ArrayBuffer>>;
}

/** A stream that has had other bytes would give only a part of its output, or mix theirs in. */
export function asUnusedPair(value: unknown): TransformPair {
  const { readable, writable } = (value ?? {}) as Partial<TransformPair>;
  if (typeof readable?.getReader !== 'function' || typeof writable?.getWriter !== 'function') {
    throw invalid('stream', 'a { readable, writable } pair such as a SealStream', describe(value));
  }
  const isLocked = readable.locked || writable.locked;
  if (isLocked || wasUsed(writable) || Readable.isDisturbed(readable as unknown as Readable)) {
    throw invalid('stream', 'unused', `one that ${isLocked ? 'is locked' : 'was used'}`, 'Make a new one each time.');
  }
  return { readable, writable };
}
