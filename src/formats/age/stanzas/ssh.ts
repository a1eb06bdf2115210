// The stanzas for SSH keys, which the Go age command defines. Each starts with a tag that names its key.

import { bytesOf } from '../../../encoding/ascii.js';
import { toBase64 } from '../../../encoding/base64.js';
import type { Backend } from '../../../engine/backends.js';
import { digestInto } from '../../../engine/operations/digest.js';
import { multiplyPoint, POINT_BYTES } from '../../../engine/operations/x25519.js';
import { SHA256 } from '../../../hashes/sha256.js';
import { NO_BYTES } from '../../../input/bytes.js';
import { bitLength, bytesOfNumber } from '../../../keys/big-numbers.js';
import { montgomeryOf } from '../../../keys/edwards.js';
import { Secrets, wipe } from '../../../secrets.js';
import type { Ed25519Secret, RsaSecret, SshSecret } from '../ssh/private-key.js';
import { ED25519, type Ed25519Key, RSA, type RsaKey, type SshKey } from '../ssh/public-key.js';
import { bytesFrom, subtleFor } from './web-crypto.js';
import {
  argumentOf,
  blankStanza,
  deriveKey,
  FILE_KEY_BYTES,
  type Identity,
  labelOf,
  misshapen,
  openBody,
  type Recipient,
} from './wrapping.js';
import { type Addressee, wrapFor, wrapKeyOf } from './x25519.js';

const TAG_BYTES = 4;

export const tagOf = (backend: Backend, { blob }: SshKey): string =>
  toBase64(digestInto(backend, SHA256, [blob], new Uint8Array(TAG_BYTES)));

function addresseeOf(backend: Backend, { type, blob, point }: Ed25519Key): Addressee {
  return { type, point: montgomeryOf(point), tweak: deriveKey(backend, NO_BYTES, blob, labelOf(type)) };
}

function ed25519Recipient(backend: Backend, key: Ed25519Key): Recipient {
  return {
    blank: blankStanza(ED25519, [TAG_BYTES, POINT_BYTES]),
    wrap: (fileKey) => wrapFor(backend, addresseeOf(backend, key), fileKey, tagOf(backend, key)),
  };
}

function ed25519Identity(backend: Backend, key: Ed25519Secret): Identity {
  const tag = tagOf(backend, key);
  const self = addresseeOf(backend, key);
  const secrets = new Secrets();
  const scalar = secrets.copy(key.scalar);
  return {
    type: ED25519,
    *unwrap(stanza) {
      yield;
      const share = argumentOf(stanza, POINT_BYTES, 2, 1);
      if (stanza.args[0] !== tag) return undefined;
      secrets.check();
      return openBody(backend, wrapKeyOf(backend, self, share, multiplyPoint(backend, scalar, share)), stanza);
    },
    destroy: () => secrets.wipe(),
  };
}

const oaep = (): RsaOaepParams => ({ name: 'RSA-OAEP', label: bytesOf(labelOf(RSA)) });

function importRsa(subtle: SubtleCrypto, numbers: Record<string, bigint>, usage: KeyUsage): Promise<CryptoKey> {
  const jwk: Record<string, string> = { kty: 'RSA' };
  for (const [name, number] of Object.entries(numbers)) {
    const bytes = bytesOfNumber(number);
    jwk[name] = toBase64(bytes).replaceAll('+', '-').replaceAll('/', '_');
    wipe(bytes);
  }
  return subtle.importKey('jwk', jwk, { name: 'RSA-OAEP', hash: 'SHA-256' }, false, [usage]);
}

function rsaRecipient(backend: Backend, key: RsaKey): Recipient {
  const { n, e } = key;
  const subtle = subtleFor(RSA);
  return {
    blank: blankStanza(RSA, [TAG_BYTES], Math.ceil(bitLength(n) / 8)),
    *wrap(fileKey) {
      const body = yield* bytesFrom(RSA, async () =>
        subtle.encrypt(oaep(), await importRsa(subtle, { n, e }, 'encrypt'), fileKey as BufferSource),
      );
      return { type: RSA, args: [tagOf(backend, key)], body };
    },
  };
}

function rsaIdentity(backend: Backend, key: RsaSecret): Identity {
  const { n, e, d, p, q, qi } = key;
  const tag = tagOf(backend, key);
  const subtle = subtleFor(RSA);
  let imported: Promise<CryptoKey> | undefined;
  return {
    type: RSA,
    *unwrap({ args, body }) {
      if (args.length !== 1) throw misshapen(RSA);
      if (args[0] !== tag) return undefined;
      const fileKey = yield* bytesFrom(RSA, async () => {
        imported ??= importRsa(subtle, { n, e, d, p, q, dp: d % (p - 1n), dq: d % (q - 1n), qi }, 'decrypt');
        // Another key may have the same tag.
        return subtle.decrypt(oaep(), await imported, body as BufferSource).catch(() => new ArrayBuffer(0));
      });
      return fileKey.length === FILE_KEY_BYTES ? fileKey : undefined;
    },
  };
}

export const sshRecipient = (backend: Backend, key: SshKey): Recipient =>
  key.type === RSA ? rsaRecipient(backend, key) : ed25519Recipient(backend, key);

/** Copies the key. */
export const sshIdentity = (backend: Backend, key: SshSecret): Identity =>
  key.type === RSA ? rsaIdentity(backend, key) : ed25519Identity(backend, key);
