// Takes the passphrase off an OpenSSH private key file.

import { bytesOf } from '../../../encoding/ascii.js';
import { toPaddedBase64 } from '../../../encoding/base64.js';
import type { Backend } from '../../../engine/backends.js';
import { because, SnowmeltError } from '../../../errors.js';
import { NO_BYTES } from '../../../input/bytes.js';
import { joinBytes } from '../../../input/join.js';
import { Secrets } from '../../../secrets.js';
import type { Task } from '../../../turns.js';
import type { Passphrase } from '../keys/passphrase.js';
import { bcryptPbkdf } from './bcrypt.js';
import { SSH_CIPHERS } from './ciphers.js';
import { type Envelope, OPENSSH_LABEL, OPENSSH_MAGIC, readPrivatePart, takeCheckWords } from './private-key.js';
import { stringsOf, uint32 } from './wire.js';

/** The same limit as in the Go age command. That many rounds take about half a minute. */
const MAX_ROUNDS = 2048;
const KEY_BYTES = 32;

/**
 * Builds the key file without a passphrase. The private part keeps its padding, which counts up from 1 to a multiple of
 * 8 or 16 bytes.
 */
function unprotectedFile(blob: Uint8Array, privatePart: Uint8Array, secrets: Secrets): Uint8Array<ArrayBuffer> {
  const none = bytesOf('none');
  const parts = [bytesOf(OPENSSH_MAGIC), stringsOf(none, none, NO_BYTES), uint32(1), stringsOf(blob)];
  const base64 = toPaddedBase64(secrets.hold(joinBytes([...parts, uint32(privatePart.length), privatePart])));
  return bytesOf(
    `-----BEGIN ${OPENSSH_LABEL}-----\n${base64.replace(/.{1,70}/g, '$&\n')}-----END ${OPENSSH_LABEL}-----\n`,
  );
}

/** Every check that needs no passphrase is made before the passphrase is asked for. */
export function* unlockEnvelope(
  backend: Backend,
  { cipher: name, kdf, kdfOptions, publicKey, privatePart, tag }: Envelope,
  passphrase: Passphrase,
): Task<Uint8Array<ArrayBuffer>> {
  const { rest: input, refuse } = privatePart;
  const cipher = SSH_CIPHERS.get(name);
  if (kdf !== 'bcrypt' || cipher === undefined)
    throw refuse(
      'is an SSH key protected by a cipher that snowmelt does not support. Convert it with ssh-keygen -p -f FILE',
      'UNSUPPORTED',
    );
  const salt = kdfOptions.string();
  const rounds = kdfOptions.count();
  if (rounds > MAX_ROUNDS) throw refuse(`asks for ${rounds} rounds of bcrypt, above ${MAX_ROUNDS}`, 'LIMIT_EXCEEDED');
  privatePart.expect(rounds > 0 && salt.length > 0 && input.length > 0 && input.length % cipher.blockBytes === 0);
  privatePart.expect(tag.length >= cipher.tagBytes);

  const secrets = new Secrets();
  try {
    const [derived, output] = [KEY_BYTES + cipher.nonceBytes, input.length].map((length) =>
      secrets.hold(new Uint8Array(length)),
    );
    yield* bcryptPbkdf(backend, yield* passphrase.bytes(), salt, rounds, derived);
    const key = derived.subarray(0, KEY_BYTES);
    const nonce = derived.subarray(KEY_BYTES);
    const isAuthentic = cipher.decrypt(backend, { key, nonce, input, tag: tag.subarray(0, cipher.tagBytes), output });
    if (!isAuthentic || !takeCheckWords(privatePart.within(output)))
      throw because('wrong-passphrase', new SnowmeltError('WRONG_KEY', 'The passphrase is wrong.'));
    readPrivatePart(backend, publicKey, privatePart.within(output), secrets);
    return unprotectedFile(publicKey.blob, output, secrets);
  } finally {
    secrets.wipe();
  }
}
