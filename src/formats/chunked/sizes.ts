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
  new SnowmeltError('LIMIT_EXCEEDED', 'A sealed stream holds less than 4 PiB.');

export function cutAt(length: number): SnowmeltError {
  return truncated(length, length < HEADER_BYTES ? 'inside its header' : 'without its last chunk');
}

/** The exact length that sealing gives. */
export function sealedSize(plaintextLength: number): number {
  const fullChunks = Math.floor(asCount('plaintextLength', plaintextLength) / CHUNK_BYTES);
  if (fullChunks >= MAX_CHUNKS) throw tooManyChunks();
  return HEADER_BYTES + plaintextLength + (fullChunks + 1) * TAG_BYTES;
}

/** The exact length that opening gives. A length that no sealed stream has is `TRUNCATED`. */
export function openedSize(sealedLength: number): number {
  const body = asCount('sealedLength', sealedLength) - HEADER_BYTES;
  if (body < 0 || body % SEALED_CHUNK_BYTES < TAG_BYTES) throw cutAt(sealedLength);
  const fullChunks = Math.floor(body / SEALED_CHUNK_BYTES);
  if (fullChunks >= MAX_CHUNKS) throw tooManyChunks();
  return body - (fullChunks + 1) * TAG_BYTES;
}
