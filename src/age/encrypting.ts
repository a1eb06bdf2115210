import { type Backend, currentBackend } from '../engine/backends.js';
import { TAG_BYTES } from '../engine/layout.js';
import { SnowmeltError } from '../errors.js';
import { invalid } from '../input/describe.js';
import { joinBytes } from '../input/join.js';
import { asCount } from '../input/numbers.js';
import { asFlag, asOptions } from '../input/options.js';
import { randomBytes } from '../random.js';
import { ChunkTranscoder } from '../streams/chunk-transcoder.js';
import { type Emit, Pump, type StreamOptions, type Transcoder } from '../streams/pump.js';
import type { Task } from '../turns.js';
import { armoredSize, withArmor } from './armor-writer.js';
import { bytesOf } from './ascii.js';
import { coveredText, headerText, MAC_BYTES, NONCE_BYTES, type Stanza } from './header.js';
import type { Keys } from './key-text.js';
import { readRecipients } from './keys.js';
import { CHUNK_BYTES, headerMac, PayloadKey, sealingCodec } from './payload.js';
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
    let body: ChunkTranscoder | undefined;
    const begin = (emit: Emit): Task<ChunkTranscoder> => this.#begin(emit);

    function* firstUpdate(copy: Uint8Array, emit: Emit): Task<void> {
      try {
        body = yield* begin(emit);
        body.update(copy, emit);
      } finally {
        copy.fill(0);
      }
    }
    const binary: Transcoder = {
      update: (input, emit) => (body ? body.update(input, emit) : firstUpdate(new Uint8Array(input), emit)),
      *finish(emit) {
        body ??= yield* begin(emit);
        body.finish(emit);
      },
      destroy: () => {
        this.destroy();
        body?.destroy();
      },
    };
    return this.#armor ? withArmor(binary) : binary;
  }

  destroy(): void {
    for (const recipient of this.#recipients) recipient.destroy?.();
  }

  *#begin(emit: Emit): Task<ChunkTranscoder> {
    const [fileKey, nonce] = [randomBytes(FILE_KEY_BYTES), randomBytes(NONCE_BYTES)];
    try {
      const stanzas: Stanza[] = [];
      for (const recipient of this.#recipients) stanzas.push(yield* recipient.wrap(fileKey));
      const covered = coveredText(stanzas);
      emit(joinBytes([bytesOf(headerText(covered, headerMac(this.#backend, fileKey, covered))), nonce]));
      return new ChunkTranscoder(sealingCodec(new PayloadKey(this.#backend, fileKey, nonce)));
    } finally {
      fileKey.fill(0);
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
