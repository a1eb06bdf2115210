import type { ChunkKey } from '../../engine/chunk-key.js';
import { SnowmeltError } from '../../errors.js';
import { joinBytes } from '../../input/join.js';
import { asCount } from '../../input/numbers.js';
import { asFlag, asOptions } from '../../input/options.js';
import { randomBytes } from '../../random.js';
import { Secrets } from '../../secrets.js';
import { convertAndDestroy } from '../../streams/chunks.js';
import { SLICE_BYTES } from '../../streams/input.js';
import type { Pipe, StreamOptions, Transcoder } from '../../streams/pipe.js';
import { TranscodingStream } from '../../streams/transcoding-stream.js';
import type { Task } from '../../turns.js';
import { armoredSize, withArmor } from './armor-writer.js';
import { NONCE_BYTES } from './header.js';
import { payloadBytesFor, payloadKey, sealingCodec } from './payload.js';
import { RECIPIENT_OPTIONS, RecipientSet, type ToRecipients, type WithPassphrase } from './recipient-set.js';
import { FILE_KEY_BYTES } from './stanzas/wrapping.js';

/**
 * The options of age's `encrypt`, `EncryptStream` and `encryptedSize`. They must have either `recipients` or
 * `passphrase`, and not both.
 */
export type EncryptOptions = (ToRecipients | WithPassphrase) &
  StreamOptions & {
    /**
     * Writes ASCII text (PEM) instead of binary, which makes the file about a third longer. The default is false.
     * Decrypting detects armor by itself, but random access and rewrapping need a binary file.
     */
    armor?: boolean | undefined;
  };

export const ENCRYPT_OPTIONS = /* @__PURE__ */ RECIPIENT_OPTIONS.concat('armor', 'signal', 'onProgress');

/** Encrypts one age file. */
export class Encryption implements Transcoder {
  readonly #armor: boolean;
  readonly #recipients: RecipientSet;
  #headerLength: number | undefined;

  constructor(options: Record<string, unknown>) {
    this.#armor = asFlag('armor', options.armor);
    this.#recipients = new RecipientSet(options);
  }

  /** The file's length. With a `CustomRecipient`, it is known only once the header has been made. */
  sizeFor(plaintextLength: number): number {
    const binary = (this.#headerLength ?? this.#recipients.headerLength()) + payloadBytesFor(plaintextLength);
    const size = this.#armor ? armoredSize(binary) : binary;
    if (!Number.isSafeInteger(size))
      throw new SnowmeltError('LIMIT_EXCEEDED', 'The encrypted size would be above 2^53 - 1 bytes.');
    return size;
  }

  /** The header is made on the first write, since that may take long. */
  *run(pipe: Pipe): Task<void> {
    yield* pipe.input.fill();
    yield* this.#armor ? withArmor(pipe, (binary) => this.#write(binary)) : this.#write(pipe);
  }

  destroy(): void {
    this.#recipients.destroy();
  }

  *#write(pipe: Pipe): Task<void> {
    yield* convertAndDestroy(pipe, sealingCodec(yield* this.#writeHeader(pipe)));
  }

  *#writeHeader({ sink }: Pipe): Task<ChunkKey> {
    const secrets = new Secrets();
    try {
      const fileKey = secrets.hold(randomBytes(FILE_KEY_BYTES));
      const nonce = randomBytes(NONCE_BYTES);
      const header = joinBytes([yield* this.#recipients.header(fileKey), nonce]);
      this.#headerLength = header.length - NONCE_BYTES;
      // A header may have megabytes, which take a while to armor.
      for (let at = 0; at < header.length; at += SLICE_BYTES) {
        if (at > 0) yield;
        sink.write(header.slice(at, at + SLICE_BYTES));
      }
      return payloadKey(this.#recipients.backend, 'seal', fileKey, nonce);
    } finally {
      secrets.wipe();
    }
  }
}

/**
 * Encrypts data of any length to an age file, for public keys or with a passphrase. It is a `{ readable, writable }`
 * pair for `pipeThrough`, and for `transformFile` in Node. The file does not hide the data's length or the number of
 * recipients.
 *
 * Each stream picks a new random file key, so a second stream cannot continue an interrupted upload. Use
 * `encryptSeekable` for that.
 *
 * @throws The constructor throws `INVALID_ARGUMENT` for a bad key or option, `UNSUPPORTED` for a type of key that
 * snowmelt cannot use, and `LIMIT_EXCEEDED` for a key or key file that is too large. The header is made at the first
 * write. The stream then fails with `LIMIT_EXCEEDED` for a work factor above 22 or beyond the machine's memory, or a
 * header of over 4 MiB or 1,024 stanzas, and with `INVALID_ARGUMENT` if a `CustomRecipient` gives a bad answer or the
 * recipients' labels differ.
 * @example
 * ```js
 * import { EncryptStream, generateIdentity } from 'snowmelt/age';
 * import { transformFile } from 'snowmelt/node';
 *
 * const { recipient } = generateIdentity();
 * await transformFile('report.pdf', 'report.pdf.age', new EncryptStream({ recipients: recipient }));
 * ```
 */
export class EncryptStream extends TranscodingStream {
  /**
   * @param options Either `recipients`, or `passphrase` with an optional `workFactor`. Also `armor`, `signal` and
   * `onProgress`.
   */
  constructor(options: EncryptOptions) {
    const checked = asOptions(options, ENCRYPT_OPTIONS);
    super(checked, () => new Encryption(checked));
  }
}

/**
 * Returns the exact length in bytes of the age file that these options would give, such as for a `Content-Length`
 * header. It encrypts nothing, and does not run scrypt.
 *
 * @param plaintextLength The length of the data, in bytes.
 * @param options The options that you will encrypt with. A `CustomRecipient` or a plugin is refused, because the size
 * of its stanzas is not known in advance.
 * @throws `INVALID_ARGUMENT` for a bad length, key or option, or a `CustomRecipient`. `UNSUPPORTED` for a type of key
 * that snowmelt cannot use. `LIMIT_EXCEEDED` for a key or key file that is too large, or a result above 2^53 - 1.
 * @example
 * ```js
 * import { encryptedSize, generateIdentity } from 'snowmelt/age';
 *
 * const { recipient } = generateIdentity();
 * console.log(encryptedSize(1000, { recipients: recipient })); // 1200
 * ```
 */
export function encryptedSize(plaintextLength: number, options: EncryptOptions): number {
  const length = asCount('plaintextLength', plaintextLength);
  const encryption = new Encryption(asOptions(options, ENCRYPT_OPTIONS));
  encryption.destroy();
  return encryption.sizeFor(length);
}
