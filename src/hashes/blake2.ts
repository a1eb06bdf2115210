import { currentBackend } from '../engine/backends.js';
import { digestOf, type Hash, RunningHash } from '../engine/operations/digest.js';
import { asBytes, asSized, type Bytes, type KeyBytes } from '../input/bytes.js';
import { asKeyBytes } from '../input/key-bytes.js';
import { asWholeNumber } from '../input/numbers.js';
import { asOptions } from '../input/options.js';
import { blake2bHash, MAX_BLAKE2B_BYTES } from './blake2b.js';
import { type HashState, hashState } from './state.js';

export interface Blake2bOptions {
  /** From 1 to 64 bytes, which make the hash a MAC. Leave it out for a plain hash. */
  key?: KeyBytes | undefined;
  /** 16 bytes. */
  salt?: KeyBytes | undefined;
  /** 16 bytes that name a purpose. */
  personalization?: KeyBytes | undefined;
}

/** RFC 7693. `length` is from 1 to 64, and each length gives an unrelated digest. */
export interface Blake2b {
  hash(data: Bytes, length: number, options?: Blake2bOptions): Uint8Array<ArrayBuffer>;
  create(length: number, options?: Blake2bOptions): HashState;
}

const OPTIONS = ['key', 'salt', 'personalization'];

const asParameter = (name: string, value: unknown): Uint8Array | undefined =>
  value === undefined ? undefined : asSized(name, value, [16]);

function asHash(length: unknown, options: unknown): Hash {
  const { key, salt, personalization } = asOptions(options, OPTIONS);
  return blake2bHash(asWholeNumber('length', length, 1, MAX_BLAKE2B_BYTES), {
    key: key === undefined ? undefined : asKeyBytes('key', key, 1, MAX_BLAKE2B_BYTES),
    salt: asParameter('salt', salt),
    personalization: asParameter('personalization', personalization),
  });
}

export const blake2b: Blake2b = /* @__PURE__ */ Object.freeze({
  hash(data: unknown, length: unknown, options?: unknown) {
    const hash = asHash(length, options);
    return digestOf(currentBackend(), hash, [asBytes('data', data)]);
  },
  create(length: unknown, options?: unknown) {
    const hash = asHash(length, options);
    return hashState(new RunningHash(currentBackend(), hash), hash.digestBytes);
  },
});
