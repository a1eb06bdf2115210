import { fillRandom } from '#platform';
import { asCount } from './input/numbers.js';
import { allocate } from './input/output.js';

/** The most that WebCrypto gives in one call. */
const MAX_FILL_BYTES = 65536;

/** Bytes from the system's secure generator, fit for keys and nonces. */
export function randomBytes(length: number): Uint8Array<ArrayBuffer> {
  const bytes = allocate(asCount('length', length));
  for (let at = 0; at < length; at += MAX_FILL_BYTES) fillRandom(bytes.subarray(at, at + MAX_FILL_BYTES));
  return bytes;
}
