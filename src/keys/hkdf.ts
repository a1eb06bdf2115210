// HMAC, and HKDF, which makes keys from other keys with it.
import { currentBackend } from '../engine/backends.js';
import type { Hash } from '../engine/operations/digest.js';
import * as rfc from '../hashes/hmac.js';
import type { Sha2 } from '../hashes/sha2.js';
import { asSha2 } from '../hashes/sha2-spec.js';
import { asBytes, type Bytes, type KeyBytes, NO_BYTES } from '../input/bytes.js';
import { asKeyBytes, asTextOrBytes } from '../input/key-bytes.js';
import { asWholeNumber } from '../input/numbers.js';
import { asOptions, refuseOptions } from '../input/options.js';
import { type Secrets, withSecrets } from '../secrets.js';

export interface HkdfExtractOptions {
  /** Need not be secret. A string is taken as UTF-8. */
  salt?: Bytes | string | undefined;
}

export interface HkdfExpandOptions {
  /** Names the key's purpose: each gives an unrelated key. A string is taken as UTF-8. */
  info?: Bytes | string | undefined;
}

export interface HkdfOptions extends HkdfExtractOptions, HkdfExpandOptions {}

/** RFC 5869, for up to 255 digests of output. It is too fast for passwords. */
export interface Hkdf {
  (hash: Sha2, secret: KeyBytes, length: number, options?: HkdfOptions): Uint8Array<ArrayBuffer>;
  /** The first half alone, which makes a uniform key of any secret. */
  extract(hash: Sha2, secret: KeyBytes, options?: HkdfExtractOptions): Uint8Array<ArrayBuffer>;
  /** The second half alone, for a key that is uniform already. */
  expand(hash: Sha2, key: KeyBytes, length: number, options?: HkdfExpandOptions): Uint8Array<ArrayBuffer>;
}

/** RFC 2104. Compare MACs with `equalBytes`. */
export function hmac(hash: Sha2, key: KeyBytes, data: Bytes): Uint8Array<ArrayBuffer>;
export function hmac(hash: unknown, key: unknown, data: unknown, options?: unknown): Uint8Array<ArrayBuffer> {
  refuseOptions(options);
  return rfc.hmac(currentBackend(), asSha2(hash), asKeyBytes('key', key, 1), [asBytes('data', data)]);
}

const asLength = (hash: Hash, length: unknown): number => asWholeNumber('length', length, 0, 255 * hash.digestBytes);

const asLabel = (name: string, value: unknown, secrets: Secrets): Uint8Array =>
  value === undefined ? NO_BYTES : asTextOrBytes(name, value, secrets);

/** Anyone can compute the result of no secret and no salt. Noise gives its key as the salt, with an empty secret. */
const asSecret = (secret: unknown, salt: Uint8Array): Uint8Array =>
  asKeyBytes('secret', secret, salt.length > 0 ? 0 : 1);

function derive(sha2: unknown, secret: unknown, length: unknown, options?: unknown): Uint8Array<ArrayBuffer> {
  const { salt, info } = asOptions(options, ['salt', 'info']);
  const hash = asSha2(sha2);
  return withSecrets((secrets) => {
    const [saltBytes, infoBytes] = [asLabel('salt', salt, secrets), asLabel('info', info, secrets)];
    return rfc.hkdf(currentBackend(), hash, asSecret(secret, saltBytes), saltBytes, infoBytes, asLength(hash, length));
  });
}

function extract(sha2: unknown, secret: unknown, options?: unknown): Uint8Array<ArrayBuffer> {
  const { salt } = asOptions(options, ['salt']);
  return withSecrets((secrets) => {
    const saltBytes = asLabel('salt', salt, secrets);
    return rfc.hmac(currentBackend(), asSha2(sha2), saltBytes, [asSecret(secret, saltBytes)]);
  });
}

function expand(sha2: unknown, key: unknown, length: unknown, options?: unknown): Uint8Array<ArrayBuffer> {
  const { info } = asOptions(options, ['info']);
  const hash = asSha2(sha2);
  return withSecrets((secrets) => {
    const infoBytes = asLabel('info', info, secrets);
    return rfc.hkdfExpand(currentBackend(), hash, asKeyBytes('key', key, 1), [infoBytes], asLength(hash, length));
  });
}

export const hkdf: Hkdf = /* @__PURE__ */ Object.freeze(/* @__PURE__ */ Object.assign(derive, { extract, expand }));
