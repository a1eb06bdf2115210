import { SecretState } from '../../destroyable.js';
import type { Backend } from '../../engine/backends.js';
import { POINT_BYTES } from '../../keys/curve25519.js';
import { isValidPublicKey } from '../../keys/ml-kem.js';
import { CIPHERTEXT_BYTES, decapsulate, encapsulate, expandKey, type KeyPair } from '../../keys/x-wing.js';
import { randomBytes } from '../../random.js';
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

function wipe(keys: KeyPair | undefined): void {
  keys?.latticeKey.fill(0);
  keys?.curveKey.fill(0);
}

export const HYBRID: KeyType = {
  recipientPrefix: 'age1pq',
  identityPrefix: 'age-secret-key-pq-',
  publicKeyBytes: 1216,
  publicKey(backend, seed) {
    const keys = expandKey(backend, seed);
    wipe(keys);
    return keys.publicKey;
  },
  isValid: (backend, publicKey) =>
    isValidPublicKey(publicKey) && X25519.isValid(backend, publicKey.subarray(-POINT_BYTES)),

  recipient: (backend, publicKey) => ({
    blank: blankStanza(TYPE, CIPHERTEXT_BYTES),
    *wrap(fileKey) {
      yield;
      const randomness = randomBytes(64);
      const { ciphertext, secret } = encapsulate(backend, publicKey, randomness);
      randomness.fill(0);
      return { type: TYPE, args: [toBase64(ciphertext)], body: sealBody(backend, wrapKey(backend, secret), fileKey) };
    },
  }),

  identity(backend, secretKey) {
    const seed = new SecretState(secretKey);
    let keys: KeyPair | undefined;
    return {
      type: TYPE,
      *unwrap(stanza) {
        yield;
        const ciphertext = firstArgument(stanza, CIPHERTEXT_BYTES);
        keys ??= expandKey(backend, seed.bytes);
        return openBody(backend, wrapKey(backend, decapsulate(backend, keys, ciphertext)), stanza);
      },
      destroy() {
        seed.destroy();
        wipe(keys);
      },
    };
  },
};
