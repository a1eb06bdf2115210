import { currentBackend } from '../../../engine/backends.js';
import { SnowmeltError } from '../../../errors.js';
import type { Bytes } from '../../../input/bytes.js';
import { invalid } from '../../../input/describe.js';
import { asOptions } from '../../../input/options.js';
import { asSignal, Cancellation, type SignalOptions, signalIn, throwIfAborted } from '../../../input/signal.js';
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

/** The options of `unlockIdentities` and `protectedIdentity`. */
export interface UnlockOptions extends SignalOptions {
  /** The key file's passphrase, or a function that is called for it only if the file has to be unlocked. */
  passphrase: PassphraseSource;
  /**
   * The highest scrypt work factor that a key file encrypted with age may ask for. The default is 20, which takes 1 GiB
   * of memory, and each step doubles the memory and the time. It does not apply to OpenSSH keys.
   */
  maxWorkFactor?: number | undefined;
}

/** Finds what protects a key file: age, OpenSSH, or nothing. The result shares no memory with `file`. */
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

/**
 * Removes the passphrase from a protected key file, so that you can pass the result as `identities`. A key file that is
 * not protected is returned as it is, and a `passphrase` function is then not called.
 *
 * An OpenSSH key's bcrypt rounds run on the calling thread, with pauses for the event loop.
 *
 * @param keyFile The text or bytes of an age file that holds identities under a passphrase, or of an OpenSSH private
 * key protected by `aes256-ctr`, `aes256-cbc`, `aes256-gcm` or `chacha20-poly1305`.
 * @param options `passphrase`, and optionally `maxWorkFactor` and `signal`.
 * @returns The bytes of the unprotected key file. They are secret, so wipe them when you are done.
 * @throws
 * - `WRONG_KEY` for a wrong passphrase.
 * - `UNSUPPORTED` for a protected PEM key or another cipher, which `ssh-keygen -p -f FILE` converts, or for another
 *   type of SSH key.
 * - `LIMIT_EXCEEDED` for over 2,048 bcrypt rounds, a work factor above `maxWorkFactor`, or a file of over 4 MiB.
 * - `INVALID_ARGUMENT` for a bad key file or option.
 * - `AUTH_FAILED`, `TRUNCATED` or `MALFORMED` for a damaged age file.
 * @example
 * ```js
 * import { decrypt, encrypt, generateIdentity, unlockIdentities } from 'snowmelt/age';
 *
 * const { identity, recipient } = generateIdentity();
 * const keyFile = await encrypt(identity, { passphrase: 'correct horse' });
 * const file = await encrypt('hello', { recipients: recipient });
 *
 * const identities = await unlockIdentities(keyFile, { passphrase: 'correct horse' });
 * console.log(new TextDecoder().decode(await decrypt(file, { identities }))); // hello
 * identities.fill(0);
 * ```
 */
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

/**
 * Whether the key file might open this stanza. An SSH stanza identifies its key by the start of a hash of the public
 * key. Other stanzas do not identify theirs.
 */
function mayOpen(protection: 'age' | Envelope | undefined, { args: [type, tag] }: CustomStanza): boolean {
  if (typeof protection !== 'object') return type !== SCRYPT;
  return type === protection.publicKey.type && tag === tagOf(currentBackend(), protection.publicKey);
}

/**
 * Turns a key file that has a passphrase into an identity that is unlocked only if it is needed. The passphrase is
 * asked for after every plain key has failed, and for an SSH key only if the data was encrypted to that key.
 *
 * The key file is unlocked again for each decryption. To unlock it once for many files, use `unlockIdentities`.
 *
 * @param keyFile The text or bytes of an age file that holds identities under a passphrase, or of an OpenSSH private
 * key.
 * @param options `passphrase`, and optionally `maxWorkFactor` and `signal`.
 * @returns An object for the option `identities`.
 * @throws `INVALID_ARGUMENT` for a bad key file or option. `UNSUPPORTED` for a protected PEM key, or a protected SSH
 * key of another type than Ed25519 or RSA. `LIMIT_EXCEEDED` for a file of over 4 MiB. The errors of `unlockIdentities`,
 * such as `WRONG_KEY` for a wrong passphrase, come later, from the decryption.
 * @example
 * ```js
 * import { decrypt, encrypt, generateIdentity, protectedIdentity } from 'snowmelt/age';
 *
 * const { identity, recipient } = generateIdentity();
 * const keyFile = await encrypt(identity, { passphrase: 'correct horse' });
 * const file = await encrypt('hello', { recipients: recipient });
 *
 * const identities = protectedIdentity(keyFile, { passphrase: () => 'correct horse' });
 * console.log(new TextDecoder().decode(await decrypt(file, { identities }))); // hello
 * ```
 */
export function protectedIdentity(keyFile: string | Bytes, options: UnlockOptions): CustomIdentity {
  const checked = checkOptions(options);
  const given = asKeyFile('keyFile', keyFile);
  const protection = protectionOf(given);
  const file = typeof given === 'string' ? given : new Uint8Array(given);
  async function unwrap(stanzas: CustomStanza[], signal: AbortSignal): Promise<Uint8Array | null> {
    const secrets = new Secrets();
    const identities = secrets.hold(await unlockIdentities(file, { ...checked, signal }));
    let keyring: Keyring | undefined;
    try {
      keyring = new Keyring({ identities });
      const parsed = stanzas.map(({ args: [type, ...args], body }) => ({ type, args, body }));
      return handOver(await runTask(keyring.unwrap(parsed), signal));
    } catch (error) {
      if (error instanceof SnowmeltError && error.code === 'WRONG_KEY') return null;
      throw error;
    } finally {
      secrets.wipe();
      keyring?.destroy();
    }
  }
  return {
    async unwrapFileKey(stanzas, callOptions) {
      if (!stanzas.some((stanza) => mayOpen(protection, stanza))) return null;
      return new Cancellation(checked.signal, signalIn(callOptions)).run((signal) => unwrap(stanzas, signal));
    },
  };
}
