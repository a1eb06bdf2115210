// age's own keys, and ssh-ed25519 keys, which go through the same exchange.

import { toBase64 } from '../../../encoding/base64.js';
import type { Backend } from '../../../engine/backends.js';
import { multiplyBase, multiplyPoint, POINT_BYTES } from '../../../engine/operations/x25519.js';
import { joinBytes } from '../../../input/join.js';
import { hasLowOrder } from '../../../keys/low-order.js';
import { randomBytes } from '../../../random.js';
import { Secrets, withSecrets } from '../../../secrets.js';
import type { Task } from '../../../turns.js';
import type { Stanza } from '../header.js';
import {
  argumentOf,
  blankStanza,
  deriveKey,
  type KeyType,
  labelOf,
  lowOrder,
  openBody,
  sealBody,
  type WrapKey,
} from './wrapping.js';

export const X25519_TYPE = 'X25519';

/** The public key that a stanza is encrypted to. */
export interface Addressee {
  readonly type: string;
  readonly point: Uint8Array;
  /** A second scalar that the shared secret is multiplied by. */
  readonly tweak?: Uint8Array;
}

/**
 * Derives the key that wraps the file key. `share` is the ephemeral public key. `product` is the X25519 result, or
 * undefined if a point had a low order. Wipes `product`.
 */
export function wrapKeyOf(
  backend: Backend,
  { type, point, tweak }: Addressee,
  share: Uint8Array,
  product: Uint8Array | undefined,
): WrapKey {
  return withSecrets((secrets) => {
    secrets.hold(product);
    const secret = product && tweak ? secrets.hold(multiplyPoint(backend, tweak, product)) : product;
    if (secret === undefined) throw lowOrder(type);
    return { key: deriveKey(backend, secret, joinBytes([share, point]), labelOf(type)) };
  });
}

/**
 * Makes a stanza whose arguments are `args` and then the ephemeral public key. It pauses between multiplications, which
 * can take over 10 ms each on the js backend.
 */
export function* wrapFor(backend: Backend, addressee: Addressee, fileKey: Uint8Array, ...args: string[]): Task<Stanza> {
  const secrets = new Secrets();
  try {
    yield;
    const ephemeral = secrets.hold(randomBytes(POINT_BYTES));
    const share = multiplyBase(backend, ephemeral);
    yield;
    const key = wrapKeyOf(backend, addressee, share, multiplyPoint(backend, ephemeral, addressee.point));
    return { type: addressee.type, args: [...args, toBase64(share)], body: sealBody(backend, key, fileKey) };
  } finally {
    secrets.wipe();
  }
}

export const X25519: KeyType = {
  recipientPrefix: 'age',
  identityPrefix: 'age-secret-key-',
  publicKeyBytes: 32,
  publicKey: multiplyBase,
  isValid: (publicKey) => !hasLowOrder(publicKey),

  recipient: (backend, point) => ({
    blank: blankStanza(X25519_TYPE, [POINT_BYTES]),
    wrap: (fileKey) => wrapFor(backend, { type: X25519_TYPE, point }, fileKey),
  }),

  identity(backend, secretKey) {
    const secrets = new Secrets();
    const own = secrets.copy(secretKey);
    let self: Addressee | undefined;
    return {
      type: X25519_TYPE,
      *unwrap(stanza) {
        yield;
        const share = argumentOf(stanza, POINT_BYTES);
        secrets.check();
        self ??= { type: X25519_TYPE, point: multiplyBase(backend, own) };
        return openBody(backend, wrapKeyOf(backend, self, share, multiplyPoint(backend, own, share)), stanza);
      },
      destroy: () => secrets.wipe(),
    };
  },
};
