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

/**
 * The Argon2id costs for `hashPassword` and `needsRehash`. The defaults may rise in a later release. Old hashes will
 * still verify, because each hash records its own costs.
 */
export interface PasswordCosts {
  /**
   * The memory that Argon2id fills, in KiB: 65,536 (64 MiB) by default. It must be at least 8 for each lane, and at
   * most 2 GiB. Above 1 GiB, `verifyPassword` needs a higher `maxMemoryKiB`.
   */
  memoryKiB?: number | undefined;
  /**
   * The number of passes over the memory: 3 by default, and at least 1. Above 64, `verifyPassword` needs a higher
   * `maxPasses`.
   */
  passes?: number | undefined;
  /** The number of parts of the memory that can be filled in parallel: 4 by default, and at least 1. */
  lanes?: number | undefined;
}

/** The options of `hashPassword`. */
export interface HashPasswordOptions extends PasswordCosts, PasswordOptions {
  /**
   * A secret key of at least 1 byte that you keep out of the database, also called a pepper. It is not stored in the
   * hash, so `verifyPassword` needs the same key. There is none by default.
   */
  secret?: KeyBytes | undefined;
}

/** The options of `verifyPassword`. */
export interface VerifyPasswordOptions extends PasswordOptions {
  /**
   * The secret key (pepper) that was given to `hashPassword`, if there was one. If it is wrong or missing, every
   * password gives `false`.
   */
  secret?: KeyBytes | undefined;
  /**
   * The most memory that a stored hash may ask for, in KiB: 1,048,576 (1 GiB) by default. More is `LIMIT_EXCEEDED`.
   * Lower it if others can write your stored hashes.
   */
  maxMemoryKiB?: number | undefined;
  /**
   * The most passes that a stored hash may ask for: 64 by default. More is `LIMIT_EXCEEDED`. Lower it if others can
   * write your stored hashes.
   */
  maxPasses?: number | undefined;
}

const SALT_BYTES = 16;
const HASH_BYTES = 32;

/** The defaults are RFC 9106's second choice. */
function parametersFor({ memoryKiB = 65_536, passes = 3, lanes = 4 }: Record<string, unknown>): Argon2Parameters {
  return { type: 'argon2id', version: 19, ...asArgon2Cost(memoryKiB, passes, lanes) };
}

/**
 * Hashes a password for storage, with Argon2id and a new random 16-byte salt. Check it later with `verifyPassword`. The
 * default costs are 64 MiB, 3 passes and 4 lanes.
 *
 * The work runs on background threads where there are any. Concurrent calls are queued, one per thread.
 *
 * @example
 * ```js
 * import { hashPassword, verifyPassword } from 'snowmelt/kdf';
 *
 * const stored = await hashPassword('a long passphrase');
 * console.log(await verifyPassword(stored, 'a long passphrase')); // true
 * ```
 * @param password - Bytes, or a string, which is encoded as UTF-8 and never normalised or trimmed. In a new design,
 * pass `password.normalize('NFC')`. A string with a lone surrogate is refused.
 * @returns A string of about 100 characters that begins with `$argon2id$`, and includes the salt and the costs. Other
 * Argon2 libraries can read it. Store it in a text column with no fixed length.
 * @throws `INVALID_ARGUMENT` for a cost out of range, an empty `secret`, or an argument of the wrong type.
 * @throws `LIMIT_EXCEEDED` if it needs more than 2 GiB of memory, or more than the system can give.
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
 * Checks a password against a stored hash, comparing in constant time. **Always `await` the result**: a promise is
 * truthy, so without `await` every password would pass.
 *
 * It reads the strings of `hashPassword` and of other libraries: Argon2id, Argon2i and Argon2d, in versions 16 and 19,
 * with a salt of at least 8 bytes and a hash of at least 12.
 *
 * @example
 * ```js
 * import { hashPassword, verifyPassword } from 'snowmelt/kdf';
 *
 * const stored = await hashPassword('a long passphrase');
 * console.log(await verifyPassword(stored, 'a long passphrase')); // true
 * console.log(await verifyPassword(stored, 'a wrong guess')); // false
 * ```
 * @param stored - The stored hash, such as `$argon2id$v=19$…`.
 * @param password - Bytes, or a string, which is encoded as UTF-8 and never normalised or trimmed.
 * @returns Whether the password is right. A wrong password gives `false`, not an error.
 * @throws `MALFORMED` if `stored` is damaged, or has whitespace around it.
 * @throws `UNSUPPORTED` if `stored` is from another scheme, such as bcrypt, or has a prefix from Django, Spring or
 * LDAP.
 * @throws `LIMIT_EXCEEDED`, before any work, if `stored` asks for more than `maxMemoryKiB` or `maxPasses`, or has over
 * 65,536 characters. Also if the memory is not available.
 * @throws `INVALID_ARGUMENT` if `stored` is not a string, or for a bad password or option.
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
 * Returns whether a stored hash differs in its Argon2 type, version or costs from what `hashPassword` would write with
 * these options. Call it after a successful login, while you have the password to hash again.
 *
 * @example
 * ```js
 * import { hashPassword, needsRehash, verifyPassword } from 'snowmelt/kdf';
 *
 * const password = 'a long passphrase';
 * let stored = await hashPassword(password, { memoryKiB: 19456, passes: 2, lanes: 1 });
 * if ((await verifyPassword(stored, password)) && needsRehash(stored)) stored = await hashPassword(password);
 * ```
 * @param options - The costs that you now give to `hashPassword`. The defaults are the same as there.
 * @throws `MALFORMED` if `stored` is damaged, or has whitespace around it.
 * @throws `UNSUPPORTED` if `stored` is from another scheme, such as bcrypt, or has a prefix from Django, Spring or
 * LDAP.
 * @throws `LIMIT_EXCEEDED` if `stored` has over 65,536 characters.
 * @throws `INVALID_ARGUMENT` if `stored` is not a string, or a cost is out of range.
 */
export function needsRehash(stored: string, options?: PasswordCosts): boolean {
  const wanted = parametersFor(asOptions(options, ['memoryKiB', 'passes', 'lanes']));
  const found = readStoredHash(stored);
  return (Object.keys(wanted) as (keyof Argon2Parameters)[]).some((name) => found[name] !== wanted[name]);
}
