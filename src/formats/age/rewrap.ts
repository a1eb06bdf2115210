import { because } from '../../errors.js';
import type { Bytes } from '../../input/bytes.js';
import { invalid } from '../../input/describe.js';
import { joinBytes } from '../../input/join.js';
import { asOptions } from '../../input/options.js';
import { asSignal } from '../../input/signal.js';
import { Secrets } from '../../secrets.js';
import type { SeekableSource } from '../../seekable/source.js';
import { Store } from '../../seekable/store.js';
import { mapBytes, type Pipe } from '../../streams/pipe.js';
import { TranscodingStream } from '../../streams/transcoding-stream.js';
import { runTask, type Task } from '../../turns.js';
import { withoutArmor } from './armor-reader.js';
import { NONCE_BYTES, type Stanza } from './header.js';
import { type Header, HeaderReader } from './header-reader.js';
import { KEYRING_OPTIONS, Keyring } from './keyring.js';
import type { RewrapOptions, RewrapStreamOptions } from './keyring-options.js';
import { RECIPIENT_OPTIONS, RecipientSet } from './recipient-set.js';
import { armorRefused, fetchBinaryHeader } from './stored-header.js';

/**
 * The result of `rewrap`. The new file is `header`, followed by the old file's bytes from `payloadOffset` to its end.
 */
export interface Rewrapped {
  /** The new header. It may be longer or shorter than the old one. */
  header: Uint8Array<ArrayBuffer>;
  /** The length of the old header in bytes, which is where the unchanged payload starts in the old file. */
  payloadOffset: number;
}

const POST_QUANTUM_TYPES = ['mlkem768x25519', 'mlkem768p256tag'];
const CLASSICAL_TYPES = ['X25519', 'ssh-ed25519', 'ssh-rsa', 'p256tag', 'piv-p256'];

/** A stanza of an unknown type is assumed to be post-quantum if the known ones beside it are. */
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
      throw because(
        'needs-post-quantum',
        invalid('recipients', "post-quantum, like the file's current recipients", 'classical ones'),
      );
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

/**
 * Makes a new header for a binary age file, for other recipients or another passphrase. It reads only the old header,
 * and checks that header's MAC. The payload is neither read nor checked.
 *
 * **The file key does not change, so rewrapping does not revoke access.** Whoever kept that key or the old header can
 * still read and forge the file. To shut a reader out, decrypt the file and encrypt it again.
 *
 * @param source The encrypted file: bytes, a `Blob`, or a source such as `httpSource` and `fileSource` give.
 * @param options `identities`, `passphrase` or both to open the old header, and `to` for the new one. Also
 * `maxWorkFactor` and `signal`.
 * @returns The new header, and the offset of the payload that must follow it.
 * @throws
 * - `WRONG_KEY` if no identity or passphrase opens the old header.
 * - `AUTH_FAILED`, `TRUNCATED` or `MALFORMED` if the old header is damaged, cut short or not age's.
 * - `LIMIT_EXCEEDED` for a work factor or a header that is too large.
 * - `UNSUPPORTED` for an armored file, or a type of key that snowmelt cannot use.
 * - `INVALID_ARGUMENT` for a bad source, key or option, or for going from post-quantum keys to classical ones.
 * - `SOURCE_FAILED` if the source cannot be read.
 * @example
 * ```js
 * import { decrypt, encrypt, generateIdentity, rewrap } from 'snowmelt/age';
 *
 * const [old, next] = [generateIdentity(), generateIdentity()];
 * const file = new Blob([await encrypt('hello', { recipients: old.recipient })]);
 *
 * const to = { recipients: next.recipient };
 * const { header, payloadOffset } = await rewrap(file, { identities: old.identity, to });
 * const rewrapped = new Blob([header, file.slice(payloadOffset)]);
 * console.log(new TextDecoder().decode(await decrypt(rewrapped, { identities: next.identity }))); // hello
 * ```
 */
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
 * Gives a binary age file a new header, for other recipients or another passphrase, and copies the payload without
 * checking it. It is a `{ readable, writable }` pair for `pipeThrough`, and for `transformFile` in Node.
 *
 * **The file key does not change, so rewrapping does not revoke access.** Whoever kept that key or the old header can
 * still read and forge the file. To shut a reader out, decrypt the file and encrypt it again.
 *
 * @throws The constructor throws `INVALID_ARGUMENT` for a bad key or option, `UNSUPPORTED` for a type of key that
 * snowmelt cannot use, and `LIMIT_EXCEEDED` for a key or key file that is too large. The stream fails with:
 * - `WRONG_KEY` if no identity or passphrase opens the old header.
 * - `AUTH_FAILED`, `TRUNCATED` or `MALFORMED` if the old header is damaged, cut short or not age's.
 * - `LIMIT_EXCEEDED` for a work factor or a header that is too large.
 * - `UNSUPPORTED` for an armored file.
 * - `INVALID_ARGUMENT` for going from post-quantum keys to classical ones.
 * @example
 * ```js
 * import { EncryptStream, generateIdentity, RewrapStream } from 'snowmelt/age';
 * import { transformFile } from 'snowmelt/node';
 *
 * const [old, next] = [generateIdentity(), generateIdentity()];
 * await transformFile('report.pdf', 'report.age', new EncryptStream({ recipients: old.recipient }));
 *
 * const stream = new RewrapStream({ identities: old.identity, to: { recipients: next.recipient } });
 * await transformFile('report.age', 'report.age', stream);
 * ```
 */
export class RewrapStream extends TranscodingStream {
  /**
   * @param options `identities`, `passphrase` or both to open the old header, and `to` for the new one. Also
   * `maxWorkFactor`, `signal` and `onProgress`.
   */
  constructor(options: RewrapStreamOptions) {
    const checked = asOptions(options, [...KEYRING_OPTIONS, 'to', 'signal', 'onProgress']);
    super(checked, () => new Rewrapping(checked));
  }
}
