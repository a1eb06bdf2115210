// The ciphers that protect OpenSSH private key files. None has associated data.
import type { Backend } from '../../../engine/backends.js';
import type { Algorithm } from '../../../engine/engine.js';
import { convertMessage, ONE_PASS } from '../../../engine/operations/aead.js';
import { withCbc } from '../../../engine/operations/cbc.js';
import { xorOnce } from '../../../engine/operations/keystream.js';
import { aesCtr, aesGcm } from '../../../generated/aes.js';
import { opensshAead } from '../../../generated/age.js';
import { NO_BYTES } from '../../../input/bytes.js';
import { joinBytes } from '../../../input/join.js';

/** `output` is as long as `input`. */
interface Decryption {
  readonly key: Uint8Array;
  /** The bytes of bcrypt_pbkdf's output that follow the key. */
  readonly nonce: Uint8Array;
  readonly input: Uint8Array;
  readonly tag: Uint8Array;
  readonly output: Uint8Array;
}

interface SshCipher {
  readonly nonceBytes: number;
  readonly blockBytes: number;
  readonly tagBytes: number;
  /** False for a wrong tag. */
  decrypt(backend: Backend, decryption: Decryption): boolean;
}

function decryptCtr(backend: Backend, { key, nonce, input, output }: Decryption): boolean {
  xorOnce(backend, { algorithm: aesCtr }, { key, nonce, position: undefined, input, output });
  return true;
}

function decryptCbc(backend: Backend, { key, nonce, input, output }: Decryption): boolean {
  withCbc(backend, key, (cbc) => cbc.decrypt(nonce, input, output));
  return true;
}

function open(backend: Backend, algorithm: Algorithm, { key, nonce, input, tag, output }: Decryption): boolean {
  const aead = { algorithm, mode: ONE_PASS, tagLength: tag.length };
  const sealed = joinBytes([input, tag]);
  return convertMessage(backend, { aead, key, direction: 'open', nonce, aad: NO_BYTES, input: sealed, output });
}

const openGcm = (backend: Backend, decryption: Decryption): boolean => open(backend, aesGcm, decryption);

/**
 * For this cipher, the bytes after the key are not a nonce. They are a second key, for SSH packet lengths, which a key
 * file does not use. The real nonce is all zeros.
 */
const openChaCha = (backend: Backend, decryption: Decryption): boolean =>
  open(backend, opensshAead, { ...decryption, nonce: new Uint8Array(12) });

export const SSH_CIPHERS: ReadonlyMap<string, SshCipher> = /* @__PURE__ */ new Map([
  ['aes256-ctr', { nonceBytes: 16, blockBytes: 16, tagBytes: 0, decrypt: decryptCtr }],
  ['aes256-cbc', { nonceBytes: 16, blockBytes: 16, tagBytes: 0, decrypt: decryptCbc }],
  ['aes256-gcm@openssh.com', { nonceBytes: 12, blockBytes: 16, tagBytes: 16, decrypt: openGcm }],
  ['chacha20-poly1305@openssh.com', { nonceBytes: 32, blockBytes: 8, tagBytes: 16, decrypt: openChaCha }],
]);
