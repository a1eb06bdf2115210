import { scrypt as scryptTask } from '../hashes/scrypt.js';
import type { Bytes, KeyBytes } from '../input/bytes.js';
import { invalid } from '../input/describe.js';
import { asKeyBytes, asTextOrBytes } from '../input/key-bytes.js';
import { asWholeNumber } from '../input/numbers.js';
import { asOptions } from '../input/options.js';
import { MAX_WORD, type PasswordOptions, runPasswordTask } from './passwords.js';

/**
 * The options of `scrypt`. The costs have no defaults. Store them beside the salt, because other costs give another
 * key. OWASP's minimum is `{ N: 2 ** 17, r: 8, p: 1 }`, which uses 128 MiB.
 *
 * scrypt fills `128 * N * r` bytes of memory, which may be at most 2 GiB. It does so `p` times, one after the other.
 */
export interface ScryptOptions extends PasswordOptions {
  /**
   * The cost in memory and time: a power of two, and at least 2, such as `2 ** 17`. scrypt uses `128 * N * r` bytes.
   */
  N: number;
  /** The block size, in units of 128 bytes: from 1 to 2^30 - 1, and usually 8. */
  r: number;
  /**
   * The parallelisation parameter: from 1 to 2^30 - 1, and usually 1. snowmelt runs the `p` parts one after the other,
   * so it multiplies the time.
   */
  p: number;
}

function log2Of(name: string, value: unknown): number {
  const log2 = Math.round(Math.log2(asWholeNumber(name, value, 2, Number.MAX_SAFE_INTEGER)));
  if (2 ** log2 === value) return log2;
  throw invalid(name, 'a power of two, such as 2 ** 17', `${value}`);
}

/**
 * Derives a key from a password with scrypt (RFC 7914). Use it for data that already uses scrypt, and otherwise use
 * `argon2id`.
 *
 * The work runs on background threads where there are any. Concurrent calls are queued, one per thread.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { scrypt } from 'snowmelt/kdf';
 *
 * const salt = randomBytes(16);
 * const key = await scrypt('a long passphrase', salt, 32, { N: 2 ** 17, r: 8, p: 1 });
 * console.log(key.length); // 32
 * ```
 * @param password - Bytes, or a string, which is encoded as UTF-8 and never normalised or trimmed. In a new design,
 * pass `password.normalize('NFC')`. A string with a lone surrogate is refused.
 * @param salt - Bytes of any length. Use 16 random bytes, new for each password. It need not be secret.
 * @param length - The length of the key, in bytes: at least 1.
 * @param options - The costs, which have no defaults. Store them with the salt.
 * @throws `INVALID_ARGUMENT` for a missing or out-of-range cost or `length`, an `N` that is not a power of two, or an
 * argument of the wrong type.
 * @throws `LIMIT_EXCEEDED` if it needs more than 2 GiB of memory, or more than the system can give.
 */
export async function scrypt(
  password: Bytes | string,
  salt: KeyBytes,
  length: number,
  options: ScryptOptions,
): Promise<Uint8Array<ArrayBuffer>> {
  const { N, r, p, signal, onProgress } = asOptions(options, ['N', 'r', 'p', 'signal', 'onProgress']);
  const cost = {
    log2N: log2Of('N', N),
    r: asWholeNumber('r', r, 1, 2 ** 30 - 1),
    p: asWholeNumber('p', p, 1, 2 ** 30 - 1),
  };
  return runPasswordTask({ signal, onProgress }, (settings, secrets) => {
    const [passwordBytes, saltBytes] = [asTextOrBytes('password', password, secrets), asKeyBytes('salt', salt)];
    return scryptTask(settings, passwordBytes, saltBytes, cost, asWholeNumber('length', length, 1, MAX_WORD));
  });
}
