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

export type EncryptOptions = (ToRecipients | WithPassphrase) &
  StreamOptions & {
    /** Writes ASCII text instead of binary. */
    armor?: boolean | undefined;
  };

export const ENCRYPT_OPTIONS = /* @__PURE__ */ RECIPIENT_OPTIONS.concat('armor', 'signal', 'onProgress');

/** The writing of one file. */
export class Encryption implements Transcoder {
  readonly #armor: boolean;
  readonly #recipients: RecipientSet;
  #headerLength: number | undefined;

  constructor(options: Record<string, unknown>) {
    this.#armor = asFlag('armor', options.armor);
    this.#recipients = new RecipientSet(options);
  }

  /** With a user's object among the recipients, this is known only once the header has been made. */
  sizeFor(plaintextLength: number): number {
    const binary = (this.#headerLength ?? this.#recipients.headerLength()) + payloadBytesFor(plaintextLength);
    const size = this.#armor ? armoredSize(binary) : binary;
    if (!Number.isSafeInteger(size)) throw new SnowmeltError('LIMIT_EXCEEDED', 'The size would be above 2^53 - 1.');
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

/** Writes an age file, which any age program can open. */
export class EncryptStream extends TranscodingStream {
  constructor(options: EncryptOptions) {
    const checked = asOptions(options, ENCRYPT_OPTIONS);
    super(checked, () => new Encryption(checked));
  }
}

/** The exact length that encrypting with these options gives. */
export function encryptedSize(plaintextLength: number, options: EncryptOptions): number {
  const length = asCount('plaintextLength', plaintextLength);
  const encryption = new Encryption(asOptions(options, ENCRYPT_OPTIONS));
  encryption.destroy();
  return encryption.sizeFor(length);
}
