import type { Backend } from '../../../engine/backends.js';
import { because, SnowmeltError } from '../../../errors.js';
import type { Bytes } from '../../../input/bytes.js';
import { invalid } from '../../../input/describe.js';
import { MAX_STANZAS } from '../header.js';
import { readPublicKey } from '../ssh/public-key.js';
import { type CustomRecipient, customRecipient, hasMethod } from '../stanzas/custom.js';
import { HYBRID } from '../stanzas/hybrid.js';
import { sshRecipient } from '../stanzas/ssh.js';
import { TAGGED, TAGGED_HYBRID } from '../stanzas/tagged.js';
import type { Recipient } from '../stanzas/wrapping.js';
import { X25519 } from '../stanzas/x25519.js';
import { type FoundKey, forEachNamed, isPlugins, pluginKey, type Refuse, readKeyFile } from './text.js';

/**
 * The public keys that an age file is encrypted to. It is one of these, or an array of them:
 *
 * - An age key: `age1…` or `age1tag1…`, or the post-quantum `age1pq1…` or `age1tagpq1…`.
 * - An SSH public key: `ssh-ed25519 AAAA…`, or `ssh-rsa AAAA…` of 2,048 to 16,384 bits.
 * - The text or bytes of a file of such keys, of up to 4 MiB, and not its path.
 * - A `CustomRecipient`, such as `pluginRecipient` returns.
 *
 * There may be up to 1,024 recipients, and either all or none of them must be post-quantum. A key that snowmelt cannot
 * use is refused, and never skipped.
 *
 * Whoever has an SSH or `age1tag` public key can tell that a file was encrypted to it. RSA and `age1tag` keys use
 * WebCrypto, so a web page must be a secure context.
 */
export type Recipients = string | Bytes | CustomRecipient | readonly (string | Bytes | CustomRecipient)[];

const TYPES = [X25519, HYBRID, TAGGED, TAGGED_HYBRID];

export const MIXED =
  'mixes post-quantum and classical recipients, and the file would be only as safe as the classical ones';

export function recipientFor(backend: Backend, key: FoundKey): Recipient {
  const { form, label, bytes, refuse } = key;
  if (form === 'ssh line') return sshRecipient(backend, readPublicKey(key));
  if (form === 'encrypted') throw refuse('starts an encrypted file. Decrypt it first');
  if (label.startsWith('age-secret-key-') || label.endsWith('PRIVATE KEY'))
    throw refuse('is a secret key. Keep it to yourself, and pass recipientOf(identity)');
  if (form === 'pem')
    throw refuse(
      'starts a PEM block, which is not a recipient. Convert a public key with ssh-keygen -i -m PKCS8 -f FILE',
    );
  const type = TYPES.find(({ recipientPrefix }) => recipientPrefix === label);
  if (type === undefined && isPlugins(key)) throw pluginKey(key);
  if (type?.publicKeyBytes !== bytes.length) throw refuse('is not a recipient: its prefix or length is wrong');
  if (!type.isValid(bytes)) throw refuse('is not a real public key: it has a low order, or a value out of range');
  return type.recipient(backend, bytes.slice());
}

/** A recipient that cannot be used is an error, and is never skipped. */
export function readRecipients(backend: Backend, values: unknown): Recipient[] {
  const recipients: Recipient[] = [];
  let isPostQuantum: boolean | undefined;
  function add(recipient: Recipient, refuse: Refuse): void {
    if (recipients.push(recipient) > MAX_STANZAS)
      throw because('too-many-recipients', invalid('recipients', `at most ${MAX_STANZAS} keys`, 'more'));
    if (recipient.isUndecided) return;
    isPostQuantum ??= !!recipient.isPostQuantum;
    if (isPostQuantum !== !!recipient.isPostQuantum) throw refuse(MIXED, undefined, 'mixed-recipients');
  }
  forEachNamed('recipients', values, (name, value) => {
    if (hasMethod<CustomRecipient>(value, 'wrapFileKey'))
      add(customRecipient(name, value), (cause, _, reason) =>
        because(reason, new SnowmeltError('INVALID_ARGUMENT', `${name} ${cause}.`)),
      );
    else readKeyFile(name, value, (key) => add(recipientFor(backend, key), key.refuse));
  });
  if (recipients.length === 0) throw invalid('recipients', 'at least one key', 'none');
  return recipients;
}
