import { SecretState } from '../../destroyable.js';
import type { Backend } from '../../engine/backends.js';
import { joinBytes } from '../../input/join.js';
import { multiplyBase, multiplyPoint, POINT_BYTES } from '../../keys/curve25519.js';
import { randomBytes } from '../../random.js';
import { toBase64 } from '../base64.js';
import { malformed } from '../header.js';
import { blankStanza, deriveKey, firstArgument, type KeyType, openBody, sealBody, type WrapKey } from './wrapping.js';

const TYPE = 'X25519';

function wrapKey(backend: Backend, secret: Uint8Array | undefined, share: Uint8Array, publicKey: Uint8Array): WrapKey {
  if (secret === undefined) throw malformed(`its ${TYPE} stanza holds a point of low order`);
  const key = deriveKey(backend, secret, joinBytes([share, publicKey]), `age-encryption.org/v1/${TYPE}`);
  secret.fill(0);
  return { key };
}

export const X25519: KeyType = {
  recipientPrefix: 'age',
  identityPrefix: 'age-secret-key-',
  publicKeyBytes: 32,
  publicKey: multiplyBase,
  // Any clamped scalar takes exactly the points of low order to zero.
  isValid: (backend, publicKey) => multiplyPoint(backend, new Uint8Array(POINT_BYTES), publicKey) !== undefined,

  recipient: (backend, publicKey) => ({
    blank: blankStanza(TYPE, POINT_BYTES),
    *wrap(fileKey) {
      yield;
      const ephemeral = randomBytes(POINT_BYTES);
      const share = multiplyBase(backend, ephemeral);
      const key = wrapKey(backend, multiplyPoint(backend, ephemeral, publicKey), share, publicKey);
      ephemeral.fill(0);
      return { type: TYPE, args: [toBase64(share)], body: sealBody(backend, key, fileKey) };
    },
  }),

  identity(backend, secretKey) {
    const own = new SecretState(secretKey);
    let publicKey: Uint8Array | undefined;
    return {
      type: TYPE,
      *unwrap(stanza) {
        yield;
        const share = firstArgument(stanza, POINT_BYTES);
        publicKey ??= multiplyBase(backend, own.bytes);
        return openBody(backend, wrapKey(backend, multiplyPoint(backend, own.bytes, share), share, publicKey), stanza);
      },
      destroy: () => own.destroy(),
    };
  },
};
