import type { Bytes } from '../input/bytes.js';
import { invalid } from '../input/describe.js';
import { asOptions } from '../input/options.js';
import { asSignal, type SignalOptions } from '../input/signal.js';
import { Secrets } from '../secrets.js';
import { asStore, type SeekableSource } from '../streams/seekable/source.js';
import { runUnlessAborted } from '../turns.js';
import { NONCE_BYTES, type Stanza } from './header.js';
import { KEYRING_OPTIONS, Keyring, type KeyringOptions } from './keyring.js';
import { LOCK_OPTIONS, Lock, type ToRecipients, type WithPassphrase } from './lock.js';
import { fetchBinaryHeader } from './stored-header.js';

export interface RewrapOptions extends KeyringOptions, SignalOptions {
  /** Whom the new header names, in place of all that the old one did. */
  to: ToRecipients | WithPassphrase;
}

/** The new file is `header`, then the old one from `payloadOffset` on. */
export interface Rewrapped {
  header: Uint8Array<ArrayBuffer>;
  payloadOffset: number;
}

const POST_QUANTUM_TYPES = ['mlkem768x25519', 'mlkem768p256tag'];
const CLASSICAL_TYPES = ['X25519', 'ssh-ed25519', 'ssh-rsa', 'p256tag', 'piv-p256'];

/** A stanza of an unknown type beside post-quantum ones is taken to be one too. */
function hasPostQuantumKeysOnly(stanzas: readonly Stanza[]): boolean {
  const hasAny = (types: readonly string[]): boolean => stanzas.some(({ type }) => types.includes(type));
  return hasAny(POST_QUANTUM_TYPES) && !hasAny(CLASSICAL_TYPES);
}

/** A header for other recipients, without reading the payload. The file's key stays, so the old header still opens it. */
export async function rewrap(source: Bytes | Blob | SeekableSource, options: RewrapOptions): Promise<Rewrapped> {
  const checked = asOptions(options, [...KEYRING_OPTIONS, 'to', 'signal']);
  const signal = asSignal(checked.signal);
  const store = asStore(source);
  const secrets = new Secrets();
  const lock = new Lock(asOptions(checked.to, LOCK_OPTIONS, 'to'), 'to');
  let keyring: Keyring | undefined;
  try {
    keyring = new Keyring(checked);
    const { header, length } = await fetchBinaryHeader(store, signal, 'rewrapped. Decrypt and encrypt it');
    if (hasPostQuantumKeysOnly(header.stanzas) && !lock.isPostQuantum)
      throw invalid('recipients', "post-quantum, as the file's are", 'classical ones');
    const fileKey = await runUnlessAborted(keyring.fileKey(header, secrets), signal);
    return { header: await runUnlessAborted(lock.header(fileKey), signal), payloadOffset: length - NONCE_BYTES };
  } finally {
    secrets.wipe();
    keyring?.destroy();
    lock.destroy();
  }
}
