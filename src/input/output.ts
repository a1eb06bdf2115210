import { allocateUncleared } from '#platform';
import { SnowmeltError } from '../errors.js';
import { asBytes, isPlain, isUint8Array } from './bytes.js';
import { describe, invalid } from './describe.js';

/** Memory for a result. It may hold stale bytes, so the caller overwrites all of it or drops it. */
export function allocate(length: number): Uint8Array<ArrayBuffer> {
  try {
    return allocateUncleared(length);
  } catch (cause) {
    throw new SnowmeltError('LIMIT_EXCEEDED', `There is no room for ${length} bytes in one array. Use a stream.`, {
      cause,
    });
  }
}

/** The first `length` bytes of the caller's `out`, or new memory. */
export function outputFor(out: unknown, length: number): Uint8Array<ArrayBuffer> {
  return isPlain(out) && out.length === length ? (out as Uint8Array<ArrayBuffer>) : otherOutput(out, length);
}

function otherOutput(out: unknown, length: number): Uint8Array<ArrayBuffer> {
  if (out === undefined) return allocate(length);
  const bytes = isPlain(out) ? out : isUint8Array(out) ? asBytes('out', out) : undefined;
  if (bytes === undefined || bytes.length < length) {
    throw invalid('out', `a Uint8Array of at least ${length} bytes`, bytes ? `${bytes.length} bytes` : describe(out));
  }
  return (bytes.length === length ? bytes : bytes.subarray(0, length)) as Uint8Array<ArrayBuffer>;
}
