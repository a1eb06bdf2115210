// HPKE (RFC 9180) in base mode, with HKDF-SHA256 and ChaCha20-Poly1305. Numbers are written as strings of two bytes.

import { bytesOf } from '../../../encoding/ascii.js';
import type { Backend } from '../../../engine/backends.js';
import { hkdfExpand, hmac } from '../../../hashes/hmac.js';
import { SHA256 } from '../../../hashes/sha256.js';
import { NO_BYTES } from '../../../input/bytes.js';
import { withSecrets } from '../../../secrets.js';
import type { WrapKey } from './wrapping.js';

export const infoOf = (type: string): Uint8Array => bytesOf(`age-encryption.org/${type}`);

interface LabelledKdf {
  extract(salt: Uint8Array, label: string, input?: Uint8Array): Uint8Array;
  expand(key: Uint8Array, label: string, context: readonly Uint8Array[], length: number): Uint8Array;
}

/** LabeledExtract and LabeledExpand of RFC 9180, section 4. */
function labelledKdf(backend: Backend, suite: string): LabelledKdf {
  const labelled = (label: string): Uint8Array => bytesOf(`HPKE-v1${suite}${label}`);
  return {
    extract: (salt, label, input = NO_BYTES) => hmac(backend, SHA256, salt, [labelled(label), input]),
    expand: (key, label, context, length) =>
      hkdfExpand(backend, SHA256, key, [Uint8Array.of(0, length), labelled(label), ...context], length),
  };
}

/**
 * The shared secret of a plain Diffie-Hellman KEM (RFC 9180, section 4.1). `points` are the ephemeral public key and
 * the recipient's public key. Wipes `product`.
 */
export function dhKemSecret(backend: Backend, kem: string, product: Uint8Array, points: Uint8Array[]): Uint8Array {
  const { extract, expand } = labelledKdf(backend, `KEM${kem}`);
  return withSecrets((secrets) =>
    expand(secrets.hold(extract(NO_BYTES, 'eae_prk', secrets.hold(product))), 'shared_secret', points, 32),
  );
}

/** The key schedule of RFC 9180, section 5.1. Wipes `sharedSecret`. */
export function keySchedule(backend: Backend, kem: string, sharedSecret: Uint8Array, info: Uint8Array): WrapKey {
  const { extract, expand } = labelledKdf(backend, `HPKE${kem}\0\x01\0\x03`);
  const context = [Uint8Array.of(0), extract(NO_BYTES, 'psk_id_hash'), extract(NO_BYTES, 'info_hash', info)];
  return withSecrets((secrets) => {
    const secret = secrets.hold(extract(secrets.hold(sharedSecret), 'secret'));
    return { key: expand(secret, 'key', context, 32), nonce: expand(secret, 'base_nonce', context, 12) };
  });
}
