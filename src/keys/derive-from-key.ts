import { currentBackend } from '../engine/backends.js';
import { digestOf } from '../engine/operations/digest.js';
import { blake2bHash, MAX_BLAKE2B_BYTES } from '../hashes/blake2b.js';
import { asSized, type Bytes, type KeyBytes, NO_BYTES } from '../input/bytes.js';
import { invalid } from '../input/describe.js';
import { asTextOrBytes } from '../input/key-bytes.js';
import { asCount, asWholeNumber } from '../input/numbers.js';
import { refuseOptions } from '../input/options.js';
import { withSecrets } from '../secrets.js';

const CONTEXT_BYTES = 8;

function asId(id: unknown): bigint {
  if (typeof id !== 'bigint') return BigInt(asCount('id', id));
  if (BigInt.asUintN(64, id) === id) return id;
  throw invalid('id', 'from 0 to 2^64 - 1', `${id}`);
}

/**
 * Derives a numbered subkey from a master key, as libsodium's `crypto_kdf_derive_from_key` does. Each length, id and
 * context gives an unrelated key. For a new design, use `hkdf`, which is a standard.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { deriveFromKey } from 'snowmelt/kdf';
 *
 * const masterKey = randomBytes(32);
 * const firstKey = deriveFromKey(masterKey, 32, 1, 'UserData');
 * ```
 * @param key - The master key: 32 bytes.
 * @param length - The length of the subkey: from 16 to 64 bytes.
 * @param id - The number of the subkey: from 0 to 2^64 - 1. Use a bigint for 2^53 or more.
 * @param context - Exactly 8 bytes that name the purpose. A string is encoded as UTF-8.
 * @throws `INVALID_ARGUMENT` for an argument of the wrong type, length or range.
 */
export function deriveFromKey(
  key: KeyBytes,
  length: number,
  id: number | bigint,
  context: Bytes | string,
): Uint8Array<ArrayBuffer>;
export function deriveFromKey(
  key: unknown,
  length: unknown,
  id: unknown,
  context: unknown,
  options?: unknown,
): Uint8Array<ArrayBuffer> {
  refuseOptions(options);
  const [salt, personalization] = [new Uint8Array(16), new Uint8Array(16)];
  const hash = blake2bHash(asWholeNumber('length', length, 16, MAX_BLAKE2B_BYTES), {
    key: asSized('key', key, [32]),
    salt,
    personalization,
  });
  new DataView(salt.buffer).setBigUint64(0, asId(id), true);
  withSecrets((secrets) => {
    const bytes = asTextOrBytes('context', context, secrets);
    if (bytes.length !== CONTEXT_BYTES) throw invalid('context', `${CONTEXT_BYTES} bytes`, `${bytes.length} bytes`);
    personalization.set(bytes.subarray(0, CONTEXT_BYTES));
  });
  return digestOf(currentBackend(), hash, [NO_BYTES]);
}
