// An X25519 identity whose secret key stays inside WebCrypto, and is never exported.
import type { Backend } from '../../../engine/backends.js';
import { POINT_BYTES } from '../../../engine/operations/x25519.js';
import { invalid } from '../../../input/describe.js';
import { hasLowOrder } from '../../../keys/low-order.js';
import type { Task } from '../../../turns.js';
import { bytesFrom, subtleFor } from './web-crypto.js';
import { argumentOf, type Identity, openBody } from './wrapping.js';
import { type Addressee, wrapKeyOf, X25519_TYPE } from './x25519.js';

/**
 * A private X25519 `CryptoKey` from WebCrypto, for the option `identities`. It does not have to be extractable. This
 * interface lists only the fields that snowmelt checks, because each runtime has its own type for `CryptoKey`.
 */
export interface X25519CryptoKey {
  /** The key's type, which must be `'private'`. */
  readonly type: string;
  /** The key's algorithm, which must be X25519. */
  readonly algorithm: {
    /** The algorithm's name, which must be `'X25519'`. */
    readonly name: string;
  };
  /** The key's usages, which must include `'deriveBits'`. */
  readonly usages: readonly string[];
}

export function cryptoKeyIdentity(backend: Backend, name: string, key: X25519CryptoKey): Identity {
  const type = X25519_TYPE;
  if (key.algorithm?.name !== type || key.type !== 'private' || !key.usages?.includes('deriveBits'))
    throw invalid(name, 'a private X25519 key with the usage deriveBits', 'another CryptoKey');
  const subtle = subtleFor(type);
  const multiply = (point: Uint8Array): Task<Uint8Array> =>
    bytesFrom(type, async () => {
      const peer = await subtle.importKey('raw', point as BufferSource, type, true, []);
      return subtle.deriveBits({ name: type, public: peer }, key as CryptoKey, 8 * POINT_BYTES);
    });
  let self: Addressee | undefined;
  return {
    type,
    *unwrap(stanza) {
      const share = argumentOf(stanza, POINT_BYTES);
      self ??= { type, point: yield* multiply(new Uint8Array(POINT_BYTES).fill(9, 0, 1)) };
      const product = hasLowOrder(share) ? undefined : yield* multiply(share);
      return openBody(backend, wrapKeyOf(backend, self, share, product), stanza);
    },
  };
}
