import { SnowmeltError } from '../errors.js';
import { joinBytes } from '../input/join.js';
import { asCount } from '../input/numbers.js';
import { asFlag, asOptions } from '../input/options.js';
import { randomBytes } from '../random.js';
import { Secrets } from '../secrets.js';
import { ChunkTranscoder } from '../streams/chunk-transcoder.js';
import { Framed } from '../streams/framing.js';
import type { StreamOptions } from '../streams/options.js';
import { Pump } from '../streams/pump.js';
import { type Output, SLICE_BYTES, type Transcoder } from '../streams/transcoder.js';
import type { Task } from '../turns.js';
import { armoredSize, withArmor } from './armor-writer.js';
import { NONCE_BYTES } from './header.js';
import { LOCK_OPTIONS, Lock, type ToRecipients, type WithPassphrase } from './lock.js';
import { payloadBytesFor, payloadKey, sealingCodec } from './payload.js';
import { FILE_KEY_BYTES } from './stanzas/wrapping.js';

export type EncryptOptions = (ToRecipients | WithPassphrase) &
  StreamOptions & {
    /** Writes ASCII text instead of binary. */
    armor?: boolean | undefined;
  };

export const ENCRYPT_OPTIONS = /* @__PURE__ */ LOCK_OPTIONS.concat('armor', 'signal', 'onProgress');

/** The writing of one file. */
export class Encryption {
  readonly #armor: boolean;
  readonly #lock: Lock;
  #headerLength: number | undefined;

  constructor(options: Record<string, unknown>) {
    this.#armor = asFlag('armor', options.armor);
    this.#lock = new Lock(options);
  }

  /** With a user's object among the recipients, this is known only once the header has been made. */
  sizeFor(plaintextLength: number): number {
    const binary = (this.#headerLength ?? this.#lock.headerLength()) + payloadBytesFor(plaintextLength);
    const size = this.#armor ? armoredSize(binary) : binary;
    if (!Number.isSafeInteger(size)) throw new SnowmeltError('LIMIT_EXCEEDED', 'The size would be above 2^53 - 1.');
    return size;
  }

  /** The header is made on the first write, since that may take long. */
  transcoder(): Transcoder {
    const binary = new Framed({ begin: (output) => this.#begin(output), destroy: () => this.destroy() });
    return this.#armor ? withArmor(binary) : binary;
  }

  destroy(): void {
    this.#lock.destroy();
  }

  *#begin(output: Output): Task<ChunkTranscoder> {
    const secrets = new Secrets();
    try {
      const [fileKey, nonce] = [secrets.hold(randomBytes(FILE_KEY_BYTES)), randomBytes(NONCE_BYTES)];
      const header = joinBytes([yield* this.#lock.header(fileKey), nonce]);
      this.#headerLength = header.length - NONCE_BYTES;
      // A header may have megabytes, which take a while to armor.
      for (let at = 0; at < header.length; at += SLICE_BYTES) {
        if (at > 0) yield;
        output.emit(header.slice(at, at + SLICE_BYTES));
      }
      return new ChunkTranscoder(sealingCodec(payloadKey(this.#lock.backend, 'seal', fileKey, nonce)));
    } finally {
      secrets.wipe();
    }
  }
}

/** Writes an age file, which any age program can open. */
export class EncryptStream extends Pump {
  constructor(options: EncryptOptions) {
    const checked = asOptions(options, ENCRYPT_OPTIONS);
    super(checked, () => new Encryption(checked).transcoder());
  }
}

/** The exact length that encrypting with these options gives. */
export function encryptedSize(plaintextLength: number, options: EncryptOptions): number {
  const length = asCount('plaintextLength', plaintextLength);
  const encryption = new Encryption(asOptions(options, ENCRYPT_OPTIONS));
  encryption.destroy();
  return encryption.sizeFor(length);
}
