import type { Backend } from '../../engine/backends.js';
import { isValidPublicKey } from '../../engine/operations/ml-kem.js';
import { POINT_BYTES } from '../../engine/operations/x25519.js';
import { CIPHERTEXT_BYTES, decapsulate, encapsulate, expandKey, type KeyPair } from '../../keys/x-wing.js';
import { randomBytes } from '../../random.js';
import { Secrets, withSecrets } from '../../secrets.js';
import { bytesOf } from '../ascii.js';
import { toBase64 } from '../base64.js';
import { malformed } from '../header.js';
import { keySchedule } from './hpke.js';
import { blankStanza, firstArgument, type KeyType, openBody, sealBody, type WrapKey } from './wrapping.js';
import { X25519 } from './x25519.js';

const TYPE = 'mlkem768x25519';

function wrapKey(backend: Backend, secret: Uint8Array | undefined): WrapKey {
  if (secret === undefined) throw malformed(`its ${TYPE} stanza holds a point of low order`);
  return keySchedule(backend, secret, bytesOf(`age-encryption.org/${TYPE}`));
}

export const HYBRID: KeyType = {
  recipientPrefix: 'age1pq',
  identityPrefix: 'age-secret-key-pq-',
  publicKeyBytes: 1216,
  publicKey: (backend, seed) => withSecrets((secrets) => expandKey(backend, seed, secrets).publicKey),
  isValid: (publicKey) => isValidPublicKey(publicKey) && X25519.isValid(publicKey.subarray(-POINT_BYTES)),

  recipient: (backend, publicKey) => ({
    blank: blankStanza(TYPE, CIPHERTEXT_BYTES),
    *wrap(fileKey) {
      yield;
      const { ciphertext, secret } = withSecrets((secrets) =>
        encapsulate(backend, publicKey, secrets.hold(randomBytes(64))),
      );
      return { type: TYPE, args: [toBase64(ciphertext)], body: sealBody(backend, wrapKey(backend, secret), fileKey) };
    },
  }),

  identity(backend, secretKey) {
    const secrets = new Secrets();
    const seed = secrets.copy(secretKey);
    let keys: KeyPair | undefined;
    return {
      type: TYPE,
      *unwrap(stanza) {
        yield;
        const ciphertext = firstArgument(stanza, CIPHERTEXT_BYTES);
        secrets.check();
        keys ??= expandKey(backend, seed, secrets);
        return openBody(backend, wrapKey(backend, decapsulate(backend, keys, ciphertext)), stanza);
      },
      destroy: () => secrets.wipe(),
    };
  },
};
