import type { Backend } from '../engine/backends.js';
import type { Algorithm } from '../engine/engine.js';
import { ABSORB, SET_KEY, SQUEEZE, START } from '../engine/layout.js';

/** Its block is twice as long as its digest. */
export interface Sha2 {
  readonly algorithm: Algorithm;
  readonly digestBytes: number;
}

type Parts = readonly Uint8Array[];

function digest(backend: Backend, { algorithm, digestBytes }: Sha2, parts: Parts, key?: Uint8Array): Uint8Array {
  const core = backend.coreFor(algorithm.family);
  try {
    core.begin(algorithm);
    if (key) core.setKey(key);
    core.run(key ? SET_KEY : START);
    for (const part of parts) core.process(ABSORB, part);
    core.run(SQUEEZE, digestBytes);
    return core.window(digestBytes).slice();
  } finally {
    core.wipe();
  }
}

export const sha2 = (backend: Backend, hash: Sha2, parts: Parts): Uint8Array => digest(backend, hash, parts);

export function hmac(backend: Backend, hash: Sha2, key: Uint8Array, parts: Parts): Uint8Array {
  if (key.length <= 2 * hash.digestBytes) return digest(backend, hash, parts, key);
  const shortKey = sha2(backend, hash, [key]);
  const mac = digest(backend, hash, parts, shortKey);
  shortKey.fill(0);
  return mac;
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
  for (let at = 0, counter = 1; at < length; at += hash.digestBytes, counter++) {
    const mac = hmac(backend, hash, key, messageFor(counter, output.subarray(Math.max(0, at - hash.digestBytes), at)));
    output.set(mac.subarray(0, length - at), at);
    mac.fill(0);
  }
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
  const key = hmac(backend, hash, salt, [secret]);
  const output = hkdfExpand(backend, hash, key, [info], length);
  key.fill(0);
  return output;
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
