import { SnowmeltError } from '../errors.js';
import { type Argon2Cost, type Argon2Inputs, type Argon2Parameters, argon2 } from '../hashes/argon2.js';
import { asAad, type Bytes, type KeyBytes, NO_BYTES } from '../input/bytes.js';
import { describe, invalid } from '../input/describe.js';
import { asKeyBytes, asTextOrBytes } from '../input/key-bytes.js';
import { asWholeNumber } from '../input/numbers.js';
import { asOptions } from '../input/options.js';
import type { Secrets } from '../secrets.js';
import { MAX_WORD, type PasswordOptions, runPasswordTask } from './passwords.js';

/** The options of `argon2id`, `argon2i` and `argon2d`. Costs have no defaults. Store them beside the salt, since other costs give another key. */
export interface Argon2idOptions extends PasswordOptions {
  /** At least 8 for each lane. libsodium's `memlimit`, divided by 1,024. */
  memoryKiB: number;
  /** libsodium's `opslimit`. */
  passes: number;
  /** 1 by default, as in libsodium. The addon's threads share lanes out. */
  lanes?: number | undefined;
  /** A key that is kept apart from the stored results, also called a pepper. */
  secret?: KeyBytes | undefined;
  /** Further bytes that the key depends on. */
  aad?: Bytes | undefined;
  /** 19 (0x13, or 1.3) by default, which is RFC 9106's. 16 (0x10) is only for keys that were made with it. */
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

/** `secrets` gets the bytes of a password that is a string. */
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
 * Derives a key of `length` bytes from a password, with Argon2id (RFC 9106). For a login, use `hashPassword`.
 * The salt has at least 8 bytes, and the key at least 4. A string password is taken as UTF-8.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { argon2id } from 'snowmelt/kdf';
 *
 * const salt = randomBytes(16);
 * const key = await argon2id('a long passphrase', salt, 32, { memoryKiB: 65536, passes: 3, lanes: 4 });
 * ```
 * @throws `INVALID_ARGUMENT` for a missing or impossible cost, and `LIMIT_EXCEEDED` if its memory cannot be had.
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
 * Derives a key of `length` bytes from a password, with Argon2i (RFC 9106), in which no memory address depends on the
 * password. It is for existing data: at equal cost, `argon2id` resists guessing better.
 * The salt has at least 8 bytes, and the key at least 4. A string password is taken as UTF-8.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { argon2i } from 'snowmelt/kdf';
 *
 * const salt = randomBytes(16);
 * const key = await argon2i('a long passphrase', salt, 32, { memoryKiB: 65536, passes: 3, lanes: 4 });
 * ```
 * @throws `INVALID_ARGUMENT` for a missing or impossible cost, and `LIMIT_EXCEEDED` if its memory cannot be had.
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
 * Derives a key of `length` bytes from a password, with Argon2d (RFC 9106), as KeePass does. It is for existing data: its
 * memory addresses depend on the password from the start, so prefer `argon2id`.
 * The salt has at least 8 bytes, and the key at least 4. A string password is taken as UTF-8.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { argon2d } from 'snowmelt/kdf';
 *
 * const salt = randomBytes(16);
 * const key = await argon2d('a long passphrase', salt, 32, { memoryKiB: 65536, passes: 3, lanes: 4 });
 * ```
 * @throws `INVALID_ARGUMENT` for a missing or impossible cost, and `LIMIT_EXCEEDED` if its memory cannot be had.
 */
export function argon2d(
  password: Bytes | string,
  salt: KeyBytes,
  length: number,
  options: Argon2idOptions,
): Promise<Uint8Array<ArrayBuffer>> {
  return derive('argon2d', password, salt, length, options);
}
