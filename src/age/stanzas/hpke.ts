// HPKE's key schedule (RFC 9180, 5.1) in base mode, for MLKEM768-X25519, HKDF-SHA256 and ChaCha20-Poly1305.
import type { Backend } from '../../engine/backends.js';
import { hkdfExpand, hmac } from '../../hashes/hmac.js';
import { SHA256 } from '../../hashes/sha256.js';
import { NO_BYTES } from '../../input/bytes.js';
import { withSecrets } from '../../secrets.js';
import { bytesOf } from '../ascii.js';
import type { WrapKey } from './wrapping.js';

const labelled = (label: string): Uint8Array => bytesOf(`HPKE-v1HPKE\x64\x7a\x00\x01\x00\x03${label}`);

/** Wipes `sharedSecret`. */
export function keySchedule(backend: Backend, sharedSecret: Uint8Array, info: Uint8Array): WrapKey {
  const extract = (salt: Uint8Array, label: string, input: Uint8Array = NO_BYTES): Uint8Array =>
    hmac(backend, SHA256, salt, [labelled(label), input]);
  const context = [Uint8Array.of(0), extract(NO_BYTES, 'psk_id_hash'), extract(NO_BYTES, 'info_hash', info)];
  return withSecrets((secrets) => {
    const secret = secrets.hold(extract(secrets.hold(sharedSecret), 'secret'));
    const expand = (label: string, length: number): Uint8Array =>
      hkdfExpand(backend, SHA256, secret, [Uint8Array.of(0, length), labelled(label), ...context], length);
    return { key: expand('key', 32), nonce: expand('base_nonce', 12) };
  });
}
