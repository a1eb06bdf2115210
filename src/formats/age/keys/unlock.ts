import { currentBackend } from '../../../engine/backends.js';
import { SnowmeltError } from '../../../errors.js';
import type { Bytes } from '../../../input/bytes.js';
import { invalid } from '../../../input/describe.js';
import { asOptions } from '../../../input/options.js';
import { asSignal, type SignalOptions, throwIfAborted } from '../../../input/signal.js';
import { asUtf8 } from '../../../input/text.js';
import { Secrets } from '../../../secrets.js';
import { runTask } from '../../../turns.js';
import { SCRYPT } from '../header.js';
import { decrypt } from '../in-memory.js';
import { Keyring } from '../keyring.js';
import { type Envelope, isProtected, readEnvelope, refuseOldProtection } from '../ssh/private-key.js';
import { unlockEnvelope } from '../ssh/unlock.js';
import { type CustomIdentity, type CustomStanza, handOver } from '../stanzas/custom.js';
import { asWorkFactor } from '../stanzas/passphrase.js';
import { tagOf } from '../stanzas/ssh.js';
import { Passphrase, type PassphraseSource } from './passphrase.js';
import { asKeyFile, readKeyFile, textOf } from './text.js';

export interface UnlockOptions extends SignalOptions {
  passphrase: PassphraseSource;
  /** For a protected age file, as when decrypting. */
  maxWorkFactor?: number | undefined;
}

/** What protects a key file: age, an OpenSSH envelope, or nothing. It keeps no view of the file. */
function protectionOf(file: string | Uint8Array): 'age' | Envelope | undefined {
  let protection: 'age' | Envelope | undefined;
  let count = 0;
  readKeyFile('keyFile', file, (key) => {
    refuseOldProtection(key);
    if (key.form === 'encrypted') protection = 'age';
    if (isProtected(key)) protection = readEnvelope({ ...key, bytes: key.bytes.slice() });
    if (++count > 1 && protection) throw key.refuse('is a second key. A protected key needs a file to itself');
  });
  return protection;
}

function checkOptions(options: unknown): UnlockOptions {
  const { passphrase, maxWorkFactor, signal } = asOptions(options, ['passphrase', 'maxWorkFactor', 'signal']);
  if (maxWorkFactor !== undefined) asWorkFactor('maxWorkFactor', maxWorkFactor);
  if (passphrase === undefined) throw invalid('options', 'a passphrase, or a function that gives one', 'none');
  return { passphrase, maxWorkFactor, signal: asSignal(signal) } as UnlockOptions;
}

/** Opens a protected age or OpenSSH key file, for `identities`. One that is not protected comes back as it is. */
export async function unlockIdentities(
  keyFile: string | Bytes,
  options: UnlockOptions,
): Promise<Uint8Array<ArrayBuffer>> {
  const checked = checkOptions(options);
  const { signal } = checked;
  const passphrase = new Passphrase(checked.passphrase, true);
  try {
    throwIfAborted(signal);
    const file = asKeyFile('keyFile', keyFile);
    const protection = protectionOf(file);
    if (protection === 'age') return await decrypt(file, checked);
    if (protection) return await runTask(unlockEnvelope(currentBackend(), protection, passphrase), signal);
    return typeof file === 'string'
      ? (asUtf8('keyFile', textOf(file)) as Uint8Array<ArrayBuffer>)
      : new Uint8Array(file);
  } finally {
    passphrase.destroy();
  }
}

/** An SSH stanza names its key, by the start of a hash of the public key. Other stanzas name nobody. */
function mayOpen(protection: 'age' | Envelope | undefined, { args: [type, tag] }: CustomStanza): boolean {
  if (typeof protection !== 'object') return type !== SCRYPT;
  return type === protection.publicKey.type && tag === tagOf(currentBackend(), protection.publicKey);
}

/**
 * A key file with a passphrase, as an identity that is unlocked only if it is needed: after every plain key has failed,
 * and for an SSH key only if the data was encrypted to it. It is unlocked anew for each use.
 *
 * @param keyFile The text or bytes of an age file that holds identities, or of an OpenSSH private key.
 * @throws `INVALID_ARGUMENT` for a bad key file or option. A wrong passphrase fails the decryption with `WRONG_KEY`.
 * @example
 * ```js
 * import { decrypt, encrypt, generateIdentity, protectedIdentity } from 'snowmelt/age';
 *
 * const { identity, recipient } = generateIdentity();
 * const keyFile = await encrypt(identity, { passphrase: 'correct horse' });
 * const identities = protectedIdentity(keyFile, { passphrase: () => 'correct horse' });
 * await decrypt(await encrypt('hello', { recipients: recipient }), { identities });
 * ```
 */
export function protectedIdentity(keyFile: string | Bytes, options: UnlockOptions): CustomIdentity {
  const checked = checkOptions(options);
  const given = asKeyFile('keyFile', keyFile);
  const protection = protectionOf(given);
  const file = typeof given === 'string' ? given : new Uint8Array(given);
  return {
    async unwrapFileKey(stanzas) {
      if (!stanzas.some((stanza) => mayOpen(protection, stanza))) return null;
      const secrets = new Secrets();
      const identities = secrets.hold(await unlockIdentities(file, checked));
      let keyring: Keyring | undefined;
      try {
        keyring = new Keyring({ identities });
        const parsed = stanzas.map(({ args: [type, ...args], body }) => ({ type, args, body }));
        return handOver(await runTask(keyring.unwrap(parsed), checked.signal));
      } catch (error) {
        if (error instanceof SnowmeltError && error.code === 'WRONG_KEY') return null;
        throw error;
      } finally {
        secrets.wipe();
        keyring?.destroy();
      }
    },
  };
}
