import { toBase64 } from '../../../encoding/base64.js';
import type { Backend } from '../../../engine/backends.js';
import { isValidPublicKey } from '../../../engine/operations/ml-kem.js';
import { POINT_BYTES } from '../../../engine/operations/x25519.js';
import { CIPHERTEXT_BYTES, decapsulate, encapsulate, expandKey, type KeyPair } from '../../../keys/hybrid-kem.js';
import { randomBytes } from '../../../random.js';
import { Secrets, withSecrets } from '../../../secrets.js';
import { infoOf, keySchedule } from './hpke.js';
import { argumentOf, blankStanza, type KeyType, lowOrder, openBody, sealBody, type WrapKey } from './wrapping.js';
import { X25519 } from './x25519.js';

const TYPE = 'mlkem768x25519';
/** The KEM's identifier in HPKE. */
const KEM = '\x64\x7a';

function wrapKey(backend: Backend, secret: Uint8Array | undefined): WrapKey {
  if (secret === undefined) throw lowOrder(TYPE);
  return keySchedule(backend, KEM, secret, infoOf(TYPE));
}

export const HYBRID: KeyType = {
  recipientPrefix: 'age1pq',
  identityPrefix: 'age-secret-key-pq-',
  publicKeyBytes: 1216,
  publicKey: (backend, seed) => withSecrets((secrets) => expandKey(backend, seed, secrets).publicKey),
  isValid: (publicKey) => isValidPublicKey(publicKey) && X25519.isValid(publicKey.subarray(-POINT_BYTES)),

  recipient: (backend, publicKey) => ({
    blank: blankStanza(TYPE, [CIPHERTEXT_BYTES]),
    isPostQuantum: true,
    *wrap(fileKey) {
      yield;
      const secrets = new Secrets();
      try {
        const { ciphertext, secret } = yield* encapsulate(backend, publicKey, secrets.hold(randomBytes(64)));
        return { type: TYPE, args: [toBase64(ciphertext)], body: sealBody(backend, wrapKey(backend, secret), fileKey) };
      } finally {
        secrets.wipe();
      }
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
        const ciphertext = argumentOf(stanza, CIPHERTEXT_BYTES);
        secrets.check();
        keys ??= expandKey(backend, seed, secrets);
        yield;
        secrets.check();
        return openBody(backend, wrapKey(backend, decapsulate(backend, keys, ciphertext)), stanza);
      },
      destroy: () => secrets.wipe(),
    };
  },
};
