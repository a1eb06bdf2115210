import { SnowmeltError } from '../errors.js';
import { type Argon2Cost, type Argon2Inputs, type Argon2Parameters, argon2 } from '../hashes/argon2.js';
import { asAad, type Bytes, type KeyBytes, NO_BYTES } from '../input/bytes.js';
import { describe, invalid } from '../input/describe.js';
import { asKeyBytes, asTextOrBytes } from '../input/key-bytes.js';
import { asWholeNumber } from '../input/numbers.js';
import { asOptions } from '../input/options.js';
import type { Secrets } from '../secrets.js';
import { MAX_WORD, type PasswordOptions, runPasswordTask } from './passwords.js';

/**
 * The options of `argon2id`, `argon2i` and `argon2d`. `memoryKiB` and `passes` have no defaults. Store the costs beside
 * the salt, because other costs give another key.
 *
 * For most uses, take `{ memoryKiB: 65536, passes: 3, lanes: 4 }`, which is RFC 9106's second choice. OWASP's minimum
 * is `{ memoryKiB: 19456, passes: 2 }`. If the costs come from someone else, check them: low costs make the password
 * easy to guess, and high costs can take hours.
 */
export interface Argon2idOptions extends PasswordOptions {
  /**
   * The memory to fill, in KiB: at least 8 for each lane, and at most 2,097,152 (2 GiB). It is libsodium's `memlimit`
   * divided by 1,024.
   */
  memoryKiB: number;
  /** The number of passes over the memory: at least 1. It is libsodium's `opslimit`. */
  passes: number;
  /**
   * The number of parts of the memory that can be filled in parallel, also called parallelism: from 1 to 2^24 - 1. The
   * default is 1, as in libsodium. The key depends on this number, but not on the number of threads. Only the Node
   * addon fills lanes on several threads.
   */
  lanes?: number | undefined;
  /**
   * A secret key that the result also depends on, also called a pepper. Keep it apart from the stored salts and
   * results. There is none by default.
   */
  secret?: KeyBytes | undefined;
  /** Associated data: further bytes that the key depends on. It is empty by default. */
  aad?: Bytes | undefined;
  /**
   * The version of Argon2. The default is 19 (also written 0x13 or 1.3), which is RFC 9106's. Use 16 (0x10) only for
   * keys that were made with it.
   */
  version?: 16 | 19 | undefined;
}

export const MIN_SALT_BYTES = 8;
export const MAX_LANES = 0xff_ffff;
export const MIN_KIB_PER_LANE = 8;

export function asArgon2Cost(memoryKiB: unknown, passes: unknown, laneCount: unknown): Argon2Cost {
  const lanes = asWholeNumber('lanes', laneCount, 1, MAX_LANES);
  return {
    memoryKiB: asWholeNumber('memoryKiB', memoryKiB, MIN_KIB_PER_LANE * lanes, MAX_WORD),
    passes: asWholeNumber('passes', passes, 1, MAX_WORD),
    lanes,
  };
}

/** If the password is a string, its UTF-8 copy is added to `secrets` to be wiped. */
export function asArgon2Inputs(
  password: unknown,
  salt: unknown,
  secret: unknown,
  aad: unknown,
  secrets: Secrets,
): Argon2Inputs {
  const inputs: Argon2Inputs = [
    asTextOrBytes('password', password, secrets),
    asKeyBytes('salt', salt, MIN_SALT_BYTES),
    secret === undefined ? NO_BYTES : asKeyBytes('secret', secret),
    asAad(aad),
  ];
  if (inputs.every((input) => input.length <= MAX_WORD)) return inputs;
  throw new SnowmeltError('LIMIT_EXCEEDED', 'Each input of Argon2 must be shorter than 4 GiB.');
}

function asVersion(version: unknown = 19): 16 | 19 {
  if (version === 16 || version === 19) return version;
  throw invalid('version', '16 or 19', typeof version === 'number' ? `${version}` : describe(version));
}

async function derive(
  type: Argon2Parameters['type'],
  password: unknown,
  salt: unknown,
  length: unknown,
  options: unknown,
): Promise<Uint8Array<ArrayBuffer>> {
  const known = ['memoryKiB', 'passes', 'lanes', 'secret', 'aad', 'version', 'signal', 'onProgress'];
  const { memoryKiB, passes, lanes = 1, secret, aad, version, signal, onProgress } = asOptions(options, known);
  const parameters = { type, version: asVersion(version), ...asArgon2Cost(memoryKiB, passes, lanes) };
  return runPasswordTask({ signal, onProgress }, (settings, secrets) => {
    const inputs = asArgon2Inputs(password, salt, secret, aad, secrets);
    return argon2(settings, inputs, parameters, asWholeNumber('length', length, 4, MAX_WORD));
  });
}

/**
 * Derives a key from a password with Argon2id (RFC 9106), the best choice for new designs. To store a password for
 * logins, use `hashPassword` instead.
 *
 * The work runs on background threads where there are any. Concurrent calls are queued, one per thread.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { argon2id } from 'snowmelt/kdf';
 *
 * const salt = randomBytes(16);
 * const key = await argon2id('a long passphrase', salt, 32, { memoryKiB: 65536, passes: 3, lanes: 4 });
 * ```
 * @param password - Bytes, or a string, which is encoded as UTF-8 and never normalised or trimmed. In a new design,
 * pass `password.normalize('NFC')`. A string with a lone surrogate is refused.
 * @param salt - At least 8 bytes. Use 16 random bytes, new for each password. It need not be secret.
 * @param length - The length of the key, in bytes: at least 4.
 * @param options - The costs, which have no defaults. Store them with the salt.
 * @throws `INVALID_ARGUMENT` for a missing or out-of-range cost, a salt or `length` that is too short, or an argument
 * of the wrong type.
 * @throws `LIMIT_EXCEEDED` if it needs more than 2 GiB of memory, or more than the system can give.
 */
export function argon2id(
  password: Bytes | string,
  salt: KeyBytes,
  length: number,
  options: Argon2idOptions,
): Promise<Uint8Array<ArrayBuffer>> {
  return derive('argon2id', password, salt, length, options);
}

/**
 * Derives a key from a password with Argon2i (RFC 9106), in which no memory address depends on the password. Use it for
 * existing data: at equal cost, `argon2id` resists guessing better.
 *
 * The work runs on background threads where there are any. Concurrent calls are queued, one per thread.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { argon2i } from 'snowmelt/kdf';
 *
 * const salt = randomBytes(16);
 * const key = await argon2i('a long passphrase', salt, 32, { memoryKiB: 65536, passes: 3, lanes: 4 });
 * ```
 * @param password - Bytes, or a string, which is encoded as UTF-8 and never normalised or trimmed. In a new design,
 * pass `password.normalize('NFC')`. A string with a lone surrogate is refused.
 * @param salt - At least 8 bytes. Use 16 random bytes, new for each password. It need not be secret.
 * @param length - The length of the key, in bytes: at least 4.
 * @param options - The costs, which have no defaults. Store them with the salt.
 * @throws `INVALID_ARGUMENT` for a missing or out-of-range cost, a salt or `length` that is too short, or an argument
 * of the wrong type.
 * @throws `LIMIT_EXCEEDED` if it needs more than 2 GiB of memory, or more than the system can give.
 */
export function argon2i(
  password: Bytes | string,
  salt: KeyBytes,
  length: number,
  options: Argon2idOptions,
): Promise<Uint8Array<ArrayBuffer>> {
  return derive('argon2i', password, salt, length, options);
}

/**
 * Derives a key from a password with Argon2d (RFC 9106), as KeePass does. Its memory addresses depend on the password
 * from the start, which can leak through CPU caches. Use it for existing data, and otherwise use `argon2id`.
 *
 * The work runs on background threads where there are any. Concurrent calls are queued, one per thread.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { argon2d } from 'snowmelt/kdf';
 *
 * const salt = randomBytes(16);
 * const key = await argon2d('a long passphrase', salt, 32, { memoryKiB: 65536, passes: 3, lanes: 4 });
 * ```
 * @param password - Bytes, or a string, which is encoded as UTF-8 and never normalised or trimmed. In a new design,
 * pass `password.normalize('NFC')`. A string with a lone surrogate is refused.
 * @param salt - At least 8 bytes. Use 16 random bytes, new for each password. It need not be secret.
 * @param length - The length of the key, in bytes: at least 4.
 * @param options - The costs, which have no defaults. Store them with the salt.
 * @throws `INVALID_ARGUMENT` for a missing or out-of-range cost, a salt or `length` that is too short, or an argument
 * of the wrong type.
 * @throws `LIMIT_EXCEEDED` if it needs more than 2 GiB of memory, or more than the system can give.
 */
export function argon2d(
  password: Bytes | string,
  salt: KeyBytes,
  length: number,
  options: Argon2idOptions,
): Promise<Uint8Array<ArrayBuffer>> {
  return derive('argon2d', password, salt, length, options);
}
