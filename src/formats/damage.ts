// The errors that all formats give for damaged or truncated data.
import { SnowmeltError } from '../errors.js';

export function truncated(length: number, place: 'inside its header' | 'without its last chunk'): SnowmeltError {
  return new SnowmeltError('TRUNCATED', `The encrypted data ends after ${length} bytes, ${place}.`);
}

export function damagedChunk(index: number, offset: number, hint = ''): SnowmeltError {
  return new SnowmeltError(
    'AUTH_FAILED',
    `Chunk ${index}, at byte ${offset} of the encrypted data, is damaged or cut short.${hint}`,
  );
}

export function trailingBytes(offset: number): SnowmeltError {
  return new SnowmeltError(
    'MALFORMED',
    `More bytes follow the last chunk, which ends at byte ${offset} of the encrypted data.`,
  );
}
