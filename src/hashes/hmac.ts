import type { Backend } from '../engine/backends.js';
import { type Sha2, sha2 } from '../engine/operations/sha2.js';
import { withSecrets } from '../secrets.js';

type Parts = readonly Uint8Array[];

export function hmac(backend: Backend, hash: Sha2, key: Uint8Array, parts: Parts): Uint8Array {
  if (key.length <= 2 * hash.digestBytes) return sha2(backend, hash, parts, key);
  return withSecrets((secrets) => sha2(backend, hash, parts, secrets.hold(sha2(backend, hash, [key]))));
}

/** Joins the MACs of `messageFor(1, …)`, `messageFor(2, …)` and so on, each of which is given the one before. */
function joinMacs(
  backend: Backend,
  hash: Sha2,
  key: Uint8Array,
  length: number,
  messageFor: (counter: number, previous: Uint8Array) => Parts,
): Uint8Array {
  const output = new Uint8Array(length);
  withSecrets((secrets) => {
    for (let at = 0, counter = 1; at < length; at += hash.digestBytes, counter++) {
      const message = messageFor(counter, output.subarray(Math.max(0, at - hash.digestBytes), at));
      output.set(secrets.hold(hmac(backend, hash, key, message)).subarray(0, length - at), at);
    }
  });
  return output;
}

/** RFC 5869, 2.3. */
export function hkdfExpand(backend: Backend, hash: Sha2, key: Uint8Array, info: Parts, length: number): Uint8Array {
  return joinMacs(backend, hash, key, length, (counter, previous) => [previous, ...info, Uint8Array.of(counter)]);
}

/** RFC 5869, 2.2 and 2.3. */
export function hkdf(
  backend: Backend,
  hash: Sha2,
  secret: Uint8Array,
  salt: Uint8Array,
  info: Uint8Array,
  length: number,
): Uint8Array {
  return withSecrets((secrets) =>
    hkdfExpand(backend, hash, secrets.hold(hmac(backend, hash, salt, [secret])), [info], length),
  );
}

/** PBKDF2 with one iteration, as scrypt uses it, for fewer than 2^16 blocks of output. */
export function pbkdf2Once(
  backend: Backend,
  hash: Sha2,
  password: Uint8Array,
  salt: Uint8Array,
  length: number,
): Uint8Array {
  return joinMacs(backend, hash, password, length, (counter) => [salt, Uint8Array.of(0, 0, counter >> 8, counter)]);
}
