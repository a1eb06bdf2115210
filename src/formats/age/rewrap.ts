import { because } from '../../errors.js';
import type { Bytes } from '../../input/bytes.js';
import { invalid } from '../../input/describe.js';
import { joinBytes } from '../../input/join.js';
import { asOptions } from '../../input/options.js';
import { asSignal, type SignalOptions } from '../../input/signal.js';
import { Secrets } from '../../secrets.js';
import type { SeekableSource } from '../../seekable/source.js';
import { Store } from '../../seekable/store.js';
import { mapBytes, type Pipe, type StreamOptions } from '../../streams/pipe.js';
import { TranscodingStream } from '../../streams/transcoding-stream.js';
import { runTask, type Task } from '../../turns.js';
import { withoutArmor } from './armor-reader.js';
import { NONCE_BYTES, type Stanza } from './header.js';
import { type Header, HeaderReader } from './header-reader.js';
import { KEYRING_OPTIONS, Keyring, type KeyringOptions } from './keyring.js';
import type { PassphraseSource } from './keys/passphrase.js';
import { RECIPIENT_OPTIONS, RecipientSet, type ToRecipients, type WithPassphrase } from './recipient-set.js';
import { armorRefused, fetchBinaryHeader } from './stored-header.js';

/** The options of `rewrap`. To open the old header, they need `identities`, a `passphrase`, or both. */
export type RewrapOptions = KeyringOptions &
  SignalOptions & {
    /** Whom the new header names, in place of all that the old one did. */
    to: ToRecipients | WithPassphrase;
  };

/** The options of `RewrapStream`. To open the old header, they need `identities`, a `passphrase`, or both. */
export type RewrapStreamOptions = KeyringOptions &
  StreamOptions & {
    /** Whom the new header names. A function for the passphrase is called only once the old header has opened. */
    to: ToRecipients | (Omit<WithPassphrase, 'passphrase'> & { passphrase: PassphraseSource });
  };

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

const ARMOR_REFUSAL = 'rewrapped. Decrypt and encrypt it';

/** The keys that open the old header, and the recipients of the new one. */
class Rewrapping {
  readonly #recipients: RecipientSet;
  readonly #keyring: Keyring;

  constructor(options: Record<string, unknown>) {
    this.#recipients = new RecipientSet(asOptions(options.to, RECIPIENT_OPTIONS, 'to'), 'to', true);
    try {
      this.#keyring = new Keyring(options);
    } catch (error) {
      this.#recipients.destroy();
      throw error;
    }
  }

  *newHeader(old: Header): Task<Uint8Array<ArrayBuffer>> {
    if (hasPostQuantumKeysOnly(old.stanzas) && !(yield* this.#recipients.isPostQuantum())) {
      throw because('needs-post-quantum', invalid('recipients', "post-quantum, as the file's are", 'classical ones'));
    }
    const secrets = new Secrets();
    try {
      return yield* this.#recipients.header(yield* this.#keyring.fileKey(old, secrets));
    } finally {
      secrets.wipe();
    }
  }

  *run(pipe: Pipe): Task<void> {
    if ((yield* withoutArmor(pipe)) !== pipe) throw armorRefused(ARMOR_REFUSAL);
    const old = yield* new HeaderReader().readFrom(pipe.input);
    pipe.sink.write(joinBytes([yield* this.newHeader(old), old.nonce]));
    yield* mapBytes(pipe, (from, to) => to.set(from));
  }

  destroy(): void {
    this.#keyring.destroy();
    this.#recipients.destroy();
  }
}

/** A header for other recipients, without reading the payload. The file's key stays, so the old header still opens it. */
export async function rewrap(source: Bytes | Blob | SeekableSource, options: RewrapOptions): Promise<Rewrapped> {
  const checked = asOptions(options, [...KEYRING_OPTIONS, 'to', 'signal']);
  const signal = asSignal(checked.signal);
  const store = new Store(source);
  const rewrapping = new Rewrapping(checked);
  try {
    const { header, length } = await fetchBinaryHeader(store, signal, ARMOR_REFUSAL);
    return { header: await runTask(rewrapping.newHeader(header), signal), payloadOffset: length - NONCE_BYTES };
  } finally {
    rewrapping.destroy();
  }
}

/**
 * Gives a binary age file a header for other recipients, and copies the rest without checking it. The file's key stays,
 * so whoever kept that key or the old header can still read the new file.
 *
 * @throws `INVALID_ARGUMENT` for bad keys or options. The stream fails with `WRONG_KEY` if no key opens the old header,
 * and with `UNSUPPORTED` for an armored file.
 * @example
 * ```js
 * import { RewrapStream } from 'snowmelt/age';
 * import { transformFile } from 'snowmelt/node';
 *
 * const stream = new RewrapStream({ passphrase: 'old words', to: { passphrase: 'new words' } });
 * await transformFile('notes.age', 'notes.age', stream);
 * ```
 */
export class RewrapStream extends TranscodingStream {
  constructor(options: RewrapStreamOptions) {
    const checked = asOptions(options, [...KEYRING_OPTIONS, 'to', 'signal', 'onProgress']);
    super(checked, () => new Rewrapping(checked));
  }
}
