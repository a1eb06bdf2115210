// Maps the objects of snowmelt/sha2 to their algorithms, so that a bundle that uses `hmac` includes only the hash that
// is passed to it.
import { currentBackend } from '../engine/backends.js';
import { digestOf, type Hash, RunningHash } from '../engine/operations/digest.js';
import { asBytes } from '../input/bytes.js';
import { describe, invalid } from '../input/describe.js';
import { refuseOptions } from '../input/options.js';
import type { Sha2 } from './sha2-type.js';
import { hashState } from './state.js';

const hashes = /* @__PURE__ */ new WeakMap<object, Hash>();

export function asSha2(value: unknown): Hash {
  const hash = hashes.get(value as object);
  if (hash === undefined) throw invalid('hash', "sha256 or sha512, from 'snowmelt/sha2'", describe(value));
  return hash;
}

export function defineSha2(hash: Hash): Sha2 {
  const sha2 = Object.freeze({
    hash(data: unknown, options?: unknown) {
      refuseOptions(options);
      return digestOf(currentBackend(), hash, [asBytes('data', data)]);
    },
    create(options?: unknown) {
      refuseOptions(options);
      return hashState(new RunningHash(currentBackend(), hash), hash.digestBytes);
    },
  });
  hashes.set(sha2, hash);
  return sha2 as unknown as Sha2;
}
