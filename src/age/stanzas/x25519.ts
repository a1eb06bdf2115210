import type { Backend } from '../../engine/backends.js';
import { multiplyBase, multiplyPoint, POINT_BYTES } from '../../engine/operations/x25519.js';
import { joinBytes } from '../../input/join.js';
import { hasLowOrder } from '../../keys/low-order.js';
import { randomBytes } from '../../random.js';
import { Secrets, withSecrets } from '../../secrets.js';
import { toBase64 } from '../base64.js';
import { malformed } from '../header.js';
import { blankStanza, deriveKey, firstArgument, type KeyType, openBody, sealBody, type WrapKey } from './wrapping.js';

const TYPE = 'X25519';

function wrapKey(backend: Backend, secret: Uint8Array | undefined, share: Uint8Array, publicKey: Uint8Array): WrapKey {
  if (secret === undefined) throw malformed(`its ${TYPE} stanza holds a point of low order`);
  const salt = joinBytes([share, publicKey]);
  return withSecrets((secrets) => ({
    key: deriveKey(backend, secrets.hold(secret), salt, `age-encryption.org/v1/${TYPE}`),
  }));
}

export const X25519: KeyType = {
  recipientPrefix: 'age',
  identityPrefix: 'age-secret-key-',
  publicKeyBytes: 32,
  publicKey: multiplyBase,
  isValid: (publicKey) => !hasLowOrder(publicKey),

  recipient: (backend, publicKey) => ({
    blank: blankStanza(TYPE, POINT_BYTES),
    *wrap(fileKey) {
      yield;
      return withSecrets((secrets) => {
        const ephemeral = secrets.hold(randomBytes(POINT_BYTES));
        const share = multiplyBase(backend, ephemeral);
        const key = wrapKey(backend, multiplyPoint(backend, ephemeral, publicKey), share, publicKey);
        return { type: TYPE, args: [toBase64(share)], body: sealBody(backend, key, fileKey) };
      });
    },
  }),

  identity(backend, secretKey) {
    const secrets = new Secrets();
    const own = secrets.copy(secretKey);
    let publicKey: Uint8Array | undefined;
    return {
      type: TYPE,
      *unwrap(stanza) {
        yield;
        const share = firstArgument(stanza, POINT_BYTES);
        secrets.check();
        publicKey ??= multiplyBase(backend, own);
        return openBody(backend, wrapKey(backend, multiplyPoint(backend, own, share), share, publicKey), stanza);
      },
      destroy: () => secrets.wipe(),
    };
  },
};
