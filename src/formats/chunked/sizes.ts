import { TAG_BYTES } from '../../engine/engine.js';
import { SnowmeltError } from '../../errors.js';
import { asCount } from '../../input/numbers.js';
import { truncated } from '../damage.js';

export const SALT_BYTES = 24;
export const HEADER_BYTES = 56;
export const CHUNK_BYTES = 16384;
export const SEALED_CHUNK_BYTES = 16400;

export const MAX_CHUNKS = 2 ** 38;

export const tooManyChunks = (): SnowmeltError =>
  new SnowmeltError('LIMIT_EXCEEDED', 'The data is too long: a sealed stream must hold less than 4 PiB.');

export function cutAt(length: number): SnowmeltError {
  return truncated(length, length < HEADER_BYTES ? 'inside its header' : 'without its last chunk');
}

/**
 * Returns the exact length in bytes of what `seal` or `SealStream` writes, such as for a `Content-Length` header. The
 * length is the same for every AEAD.
 *
 * @param plaintextLength The length of the plaintext, in bytes.
 * @throws `INVALID_ARGUMENT` if the length is not a whole number from 0 to 2^53 - 1. `LIMIT_EXCEEDED` for 4 PiB or
 * more.
 * @example
 * ```js
 * import { sealedSize } from 'snowmelt';
 *
 * console.log(sealedSize(1000)); // 1072
 * ```
 */
export function sealedSize(plaintextLength: number): number {
  const fullChunks = Math.floor(asCount('plaintextLength', plaintextLength) / CHUNK_BYTES);
  if (fullChunks >= MAX_CHUNKS) throw tooManyChunks();
  return HEADER_BYTES + plaintextLength + (fullChunks + 1) * TAG_BYTES;
}

/**
 * Returns the exact length in bytes of the plaintext in data that `seal` or `SealStream` wrote. It needs only the
 * sealed length, so the result is not authenticated.
 *
 * @param sealedLength The length of the sealed data, in bytes.
 * @throws `TRUNCATED` for a length that no sealed stream has. `INVALID_ARGUMENT` if the length is not a whole number
 * from 0 to 2^53 - 1. `LIMIT_EXCEEDED` for 4 PiB of plaintext or more.
 * @example
 * ```js
 * import { openedSize } from 'snowmelt';
 *
 * console.log(openedSize(1072)); // 1000
 * ```
 */
export function openedSize(sealedLength: number): number {
  const body = asCount('sealedLength', sealedLength) - HEADER_BYTES;
  if (body < 0 || body % SEALED_CHUNK_BYTES < TAG_BYTES) throw cutAt(sealedLength);
  const fullChunks = Math.floor(body / SEALED_CHUNK_BYTES);
  if (fullChunks >= MAX_CHUNKS) throw tooManyChunks();
  return body - (fullChunks + 1) * TAG_BYTES;
}
