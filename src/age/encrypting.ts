import { type Backend, currentBackend } from '../engine/backends.js';
import { TAG_BYTES } from '../engine/engine.js';
import { SnowmeltError } from '../errors.js';
import { invalid } from '../input/describe.js';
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
import { bytesOf } from './ascii.js';
import { coveredText, headerText, MAC_BYTES, NONCE_BYTES, type Stanza } from './header.js';
import type { Keys } from './key-text.js';
import { readRecipients } from './keys.js';
import { CHUNK_BYTES, headerMac, payloadKey, sealingCodec } from './payload.js';
import { asWorkFactor, passphraseRecipient } from './stanzas/passphrase.js';
import { FILE_KEY_BYTES, type Recipient } from './stanzas/wrapping.js';

interface ToRecipients {
  /** Public keys: either all post-quantum or none. */
  recipients: Keys;
  passphrase?: undefined;
  workFactor?: undefined;
}

interface WithPassphrase {
  /** Taken as UTF-8, never trimmed or normalised. */
  passphrase: string;
  /** scrypt takes 2^workFactor KiB of memory, and time to match. The default is 18. */
  workFactor?: number | undefined;
  recipients?: undefined;
}

export type EncryptOptions = (ToRecipients | WithPassphrase) &
  StreamOptions & {
    /** Writes ASCII text instead of binary. */
    armor?: boolean | undefined;
  };

export const ENCRYPT_OPTIONS = ['recipients', 'passphrase', 'workFactor', 'armor', 'signal', 'onProgress'];

/** The caller's options: checked, copied, and tied to the backend of the moment. */
export class Encryption {
  readonly #backend: Backend;
  readonly #armor: boolean;
  readonly #recipients: Recipient[];

  constructor({ recipients, passphrase, workFactor, armor }: Record<string, unknown>) {
    if ((recipients === undefined) === (passphrase === undefined)) {
      throw invalid('options', 'either recipients or a passphrase', recipients === undefined ? 'neither' : 'both');
    }
    if (passphrase === undefined && workFactor !== undefined)
      throw invalid('workFactor', 'used with a passphrase', 'recipients');
    this.#backend = currentBackend();
    this.#armor = asFlag('armor', armor);
    this.#recipients =
      passphrase === undefined
        ? readRecipients(this.#backend, recipients)
        : [
            passphraseRecipient(
              this.#backend,
              passphrase,
              workFactor === undefined ? 18 : asWorkFactor('workFactor', workFactor),
            ),
          ];
  }

  sizeFor(plaintextLength: number): number {
    const header = headerText(coveredText(this.#recipients.map(({ blank }) => blank)), new Uint8Array(MAC_BYTES));
    const chunks = Math.max(1, Math.ceil(plaintextLength / CHUNK_BYTES));
    const binary = header.length + NONCE_BYTES + plaintextLength + chunks * TAG_BYTES;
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
    for (const recipient of this.#recipients) recipient.destroy?.();
  }

  *#begin(output: Output): Task<ChunkTranscoder> {
    const secrets = new Secrets();
    try {
      const [fileKey, nonce] = [secrets.hold(randomBytes(FILE_KEY_BYTES)), randomBytes(NONCE_BYTES)];
      const stanzas: Stanza[] = [];
      for (const recipient of this.#recipients) stanzas.push(yield* recipient.wrap(fileKey));
      const covered = coveredText(stanzas);
      const mac = yield* headerMac(this.#backend, fileKey, covered);
      const header = joinBytes([bytesOf(headerText(covered, mac)), nonce]);
      // A header may have megabytes, which take a while to armor.
      for (let at = 0; at < header.length; at += SLICE_BYTES) {
        if (at > 0) yield;
        output.emit(header.slice(at, at + SLICE_BYTES));
      }
      return new ChunkTranscoder(sealingCodec(payloadKey(this.#backend, 'seal', fileKey, nonce)));
    } finally {
      secrets.wipe();
      this.destroy();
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
