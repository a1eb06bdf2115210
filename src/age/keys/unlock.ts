import { currentBackend } from '../../engine/backends.js';
import type { Bytes } from '../../input/bytes.js';
import { invalid } from '../../input/describe.js';
import { asOptions } from '../../input/options.js';
import { asSignal, type SignalOptions, throwIfAborted } from '../../input/signal.js';
import { asUtf8 } from '../../input/text.js';
import { runUnlessAborted } from '../../turns.js';
import { decrypt } from '../in-memory.js';
import { type Envelope, isProtected, readEnvelope, refuseOldProtection } from '../ssh/private-key.js';
import { unlockEnvelope } from '../ssh/unlock.js';
import { asWorkFactor } from '../stanzas/passphrase.js';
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

/** Opens a protected age or OpenSSH key file, for `identities`. One that is not protected comes back as it is. */
export async function unlockIdentities(
  keyFile: string | Bytes,
  options: UnlockOptions,
): Promise<Uint8Array<ArrayBuffer>> {
  const checked = asOptions(options, ['passphrase', 'maxWorkFactor', 'signal']);
  const { passphrase: source, maxWorkFactor } = checked;
  const signal = asSignal(checked.signal);
  if (maxWorkFactor !== undefined) asWorkFactor('maxWorkFactor', maxWorkFactor);
  if (source === undefined) throw invalid('options', 'a passphrase, or a function that gives one', 'none');
  const passphrase = new Passphrase(source, true);
  try {
    throwIfAborted(signal);
    const file = asKeyFile('keyFile', keyFile);
    const protection = protectionOf(file);
    if (protection === 'age')
      return await decrypt(file, { passphrase: source, maxWorkFactor, signal } as UnlockOptions);
    if (protection) return await runUnlessAborted(unlockEnvelope(currentBackend(), protection, passphrase), signal);
    return typeof file === 'string'
      ? (asUtf8('keyFile', textOf(file)) as Uint8Array<ArrayBuffer>)
      : new Uint8Array(file);
  } finally {
    passphrase.destroy();
  }
}
