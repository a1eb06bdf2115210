import type { Backend } from '../engine/backends.js';
import { digestInto, digestOf, type Hash, hmacOf } from '../engine/operations/digest.js';
import { withSecrets } from '../secrets.js';

type Parts = readonly Uint8Array[];

export function hmac(backend: Backend, hash: Hash, key: Uint8Array, parts: Parts): Uint8Array<ArrayBuffer> {
  return digestOf(backend, hmacOf(hash, key), parts);
}

/** HKDF-Expand (RFC 5869, section 2.3), for up to 255 digests of output. */
export function hkdfExpand(
  backend: Backend,
  hash: Hash,
  key: Uint8Array,
  info: Parts,
  length: number,
): Uint8Array<ArrayBuffer> {
  const [mac, size, output] = [hmacOf(hash, key), hash.digestBytes, new Uint8Array(length)];
  if (length <= size) return digestInto(backend, mac, [...info, Uint8Array.of(1)], output);
  for (let at = 0; at < length; at += size) {
    const previous = output.subarray(Math.max(0, at - size), at);
    digestInto(backend, mac, [previous, ...info, Uint8Array.of(at / size + 1)], output.subarray(at, at + size));
  }
  return output;
}

/** HKDF-Extract, then HKDF-Expand (RFC 5869, sections 2.2 and 2.3). */
export function hkdf(
  backend: Backend,
  hash: Hash,
  secret: Uint8Array,
  salt: Uint8Array,
  info: Uint8Array,
  length: number,
): Uint8Array<ArrayBuffer> {
  return withSecrets((secrets) =>
    hkdfExpand(backend, hash, secrets.hold(hmac(backend, hash, salt, [secret])), [info], length),
  );
}
