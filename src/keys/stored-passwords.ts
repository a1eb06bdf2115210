// Passwords for logins: hashing one to store, checking one, and telling when to hash it again.
import { equalOn } from '../engine/operations/compare.js';
import { SnowmeltError } from '../errors.js';
import { type Argon2Parameters, argon2 } from '../hashes/argon2.js';
import type { Bytes, KeyBytes } from '../input/bytes.js';
import { asKeyBytes } from '../input/key-bytes.js';
import { asWholeNumber } from '../input/numbers.js';
import { asOptions } from '../input/options.js';
import { randomBytes } from '../random.js';
import { wipe } from '../secrets.js';
import { asArgon2Cost, asArgon2Inputs } from './argon2.js';
import { readStoredHash, writeStoredHash } from './password-string.js';
import { MAX_WORD, type PasswordOptions, runPasswordTask } from './passwords.js';

/** What `hashPassword` spends on a password. The defaults may rise in a later release, since each hash records its own costs. */
export interface PasswordCosts {
  /** The memory that Argon2id fills: 65,536 (64 MiB) by default, and at least 8 for each lane. */
  memoryKiB?: number | undefined;
  /** How many times it goes over that memory: 3 by default. */
  passes?: number | undefined;
  /** How many parts of that memory can be filled at the same time: 4 by default. */
  lanes?: number | undefined;
}

/** The options of `hashPassword`. */
export interface HashPasswordOptions extends PasswordCosts, PasswordOptions {
  /** A key that is kept apart from the hashes, also called a pepper. It is not stored, and `verifyPassword` needs the same. */
  secret?: KeyBytes | undefined;
}

/** The options of `verifyPassword`. */
export interface VerifyPasswordOptions extends PasswordOptions {
  /** The secret that the hash was made with, if there was one. */
  secret?: KeyBytes | undefined;
  /** The most memory that a stored hash may ask for: 1,048,576 (1 GiB) by default. */
  maxMemoryKiB?: number | undefined;
  /** The most passes that a stored hash may ask for: 64 by default. */
  maxPasses?: number | undefined;
}

const SALT_BYTES = 16;
const HASH_BYTES = 32;

/** The defaults are RFC 9106's second choice. */
function parametersFor({ memoryKiB = 65_536, passes = 3, lanes = 4 }: Record<string, unknown>): Argon2Parameters {
  return { type: 'argon2id', version: 19, ...asArgon2Cost(memoryKiB, passes, lanes) };
}

/**
 * Hashes a password for storage, with Argon2id and a fresh salt. The result is a string that begins with `$argon2id$` and
 * holds the salt and the costs, and that other Argon2 libraries read. A string password is taken as UTF-8, and is not normalised.
 *
 * @example
 * ```js
 * import { hashPassword, verifyPassword } from 'snowmelt/kdf';
 *
 * const stored = await hashPassword('a long passphrase');
 * const isRight = await verifyPassword(stored, 'a long passphrase');
 * ```
 * @throws `INVALID_ARGUMENT` for an impossible cost or an empty secret, and `LIMIT_EXCEEDED` if its memory cannot be had.
 */
export async function hashPassword(password: Bytes | string, options?: HashPasswordOptions): Promise<string> {
  const known = ['memoryKiB', 'passes', 'lanes', 'secret', 'signal', 'onProgress'];
  const checked = asOptions(options, known);
  const parameters = parametersFor(checked);
  const { secret, signal, onProgress } = checked;
  const salt = randomBytes(SALT_BYTES);
  const hash = await runPasswordTask({ signal, onProgress }, (settings, secrets) => {
    // An empty secret is the same as none, and usually comes from a setting that is missing.
    const pepper = secret === undefined ? undefined : asKeyBytes('secret', secret, 1);
    return argon2(settings, asArgon2Inputs(password, salt, pepper, undefined, secrets), parameters, HASH_BYTES);
  });
  return writeStoredHash({ ...parameters, salt, hash });
}

function checkBound(asked: number, unit: string, name: string, bound: number): void {
  if (asked <= bound) return;
  throw new SnowmeltError(
    'LIMIT_EXCEEDED',
    `The stored password hash asks for ${asked} ${unit}, but ${name} is ${bound}.`,
  );
}

/**
 * Says whether a password is the one that a stored hash was made from, comparing in constant time. It reads the strings of
 * `hashPassword` and of other libraries: Argon2id, Argon2i and Argon2d, in versions 16 and 19. Always `await` it, since a
 * promise counts as true.
 *
 * @example
 * ```js
 * import { hashPassword, verifyPassword } from 'snowmelt/kdf';
 *
 * const stored = await hashPassword('a long passphrase');
 * if (await verifyPassword(stored, 'a long passphrase')) console.log('Welcome');
 * ```
 * @throws `MALFORMED` for a damaged string, and `UNSUPPORTED` for another scheme's, such as bcrypt's. `LIMIT_EXCEEDED`, before
 * any work, if it asks for more than `maxMemoryKiB` or `maxPasses`.
 */
export async function verifyPassword(
  stored: string,
  password: Bytes | string,
  options?: VerifyPasswordOptions,
): Promise<boolean> {
  const known = ['secret', 'maxMemoryKiB', 'maxPasses', 'signal', 'onProgress'];
  const { secret, maxMemoryKiB = 1_048_576, maxPasses = 64, signal, onProgress } = asOptions(options, known);
  const memoryBound = asWholeNumber('maxMemoryKiB', maxMemoryKiB, 1, MAX_WORD);
  const passBound = asWholeNumber('maxPasses', maxPasses, 1, MAX_WORD);
  const { salt, hash, aad, ...parameters } = readStoredHash(stored);
  checkBound(parameters.memoryKiB, 'KiB of memory', 'maxMemoryKiB', memoryBound);
  checkBound(parameters.passes, 'passes', 'maxPasses', passBound);
  return runPasswordTask({ signal, onProgress }, function* (settings, secrets) {
    const inputs = asArgon2Inputs(password, salt, secret, aad, secrets);
    const computed = yield* argon2(settings, inputs, parameters, hash.length);
    try {
      return equalOn(settings.backend, computed, hash);
    } finally {
      wipe(computed);
    }
  });
}

/**
 * Says whether a stored hash has another type, version or costs than `hashPassword` would give it with these options. Ask
 * after a login has succeeded, while you have the password.
 *
 * @example
 * ```js
 * import { hashPassword, needsRehash, verifyPassword } from 'snowmelt/kdf';
 *
 * const password = 'a long passphrase';
 * let stored = await hashPassword(password, { memoryKiB: 19456, passes: 2, lanes: 1 });
 * if ((await verifyPassword(stored, password)) && needsRehash(stored)) stored = await hashPassword(password);
 * ```
 * @throws `MALFORMED` for a damaged string, and `UNSUPPORTED` for another scheme's, such as bcrypt's.
 */
export function needsRehash(stored: string, options?: PasswordCosts): boolean {
  const wanted = parametersFor(asOptions(options, ['memoryKiB', 'passes', 'lanes']));
  const found = readStoredHash(stored);
  return (Object.keys(wanted) as (keyof Argon2Parameters)[]).some((name) => found[name] !== wanted[name]);
}
