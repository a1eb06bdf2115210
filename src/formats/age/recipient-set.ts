import { bytesOf } from '../../encoding/ascii.js';
import { type Backend, currentBackend } from '../../engine/backends.js';
import { because, SnowmeltError } from '../../errors.js';
import { invalid } from '../../input/describe.js';
import { randomBytes } from '../../random.js';
import type { Task } from '../../turns.js';
import {
  coveredText,
  headerText,
  MAC_BYTES,
  MAX_HEADER_BYTES,
  MAX_STANZAS,
  SCRYPT,
  type Stanza,
  tooLarge,
} from './header.js';
import { Passphrase } from './keys/passphrase.js';
import { MIXED, type Recipients, readRecipients } from './keys/recipients.js';
import { headerMac } from './payload.js';
import { asWorkFactor, passphraseRecipient } from './stanzas/passphrase.js';
import { FILE_KEY_BYTES, type Recipient, type Wrapped } from './stanzas/wrapping.js';

/** The options for encrypting an age file to public keys. The alternative is `WithPassphrase`. */
export interface ToRecipients {
  /**
   * Whom the file is for: a public key, a key file's text or bytes, a `CustomRecipient`, or an array of those. The
   * secret key of any one recipient opens the file. There may be up to 1,024 recipients, and either all or none of them
   * must be post-quantum.
   */
  recipients: Recipients;
  /** Not allowed with `recipients`: a file has either recipients or a passphrase. */
  passphrase?: undefined;
  /** Not allowed with `recipients`: it applies only to a passphrase. */
  workFactor?: undefined;
}

/** The options for encrypting an age file with a passphrase. The alternative is `ToRecipients`. */
export interface WithPassphrase {
  /**
   * The passphrase, which must not be empty. It is encoded as UTF-8, and never trimmed or normalised. scrypt turns it
   * into a key, on another thread where there is one. Concurrent passphrase operations are queued.
   */
  passphrase: string;
  /**
   * The cost of scrypt, from 1 to 22. scrypt takes 2^workFactor KiB of memory, so each step doubles the memory and the
   * time. The default is 18 (256 MiB). Above 20, a reader must raise its `maxWorkFactor`. 22 needs 2 GiB, as 21 does,
   * but takes three times as long.
   */
  workFactor?: number | undefined;
  /** Not allowed with `passphrase`: a file has either recipients or a passphrase. */
  recipients?: undefined;
}

export const RECIPIENT_OPTIONS = ['recipients', 'passphrase', 'workFactor'];

const POST_QUANTUM = 'postquantum';

const labelsOf = ({ isPostQuantum }: Recipient, answer: Stanza | Wrapped): Set<string> =>
  new Set([...('labels' in answer ? answer.labels : []), ...(isPostQuantum ? [POST_QUANTUM] : [])]);

/**
 * All recipients must have the same labels. A passphrase plugin relies on this: it gives a random label, so that it is
 * the only recipient.
 */
function checkLabels(shared: Set<string>, labels: Set<string>): void {
  if (labels.size === shared.size && [...labels].every((label) => shared.has(label))) return;
  const isMixed = labels.has(POST_QUANTUM) !== shared.has(POST_QUANTUM) && labels.size * shared.size === 0;
  throw isMixed
    ? because('mixed-recipients', new SnowmeltError('INVALID_ARGUMENT', `recipients ${MIXED}.`))
    : new SnowmeltError(
        'INVALID_ARGUMENT',
        'These recipients cannot share a file, since their labels differ. A passphrase must be the only recipient.',
      );
}

/**
 * The recipients or the passphrase of a new file, checked and copied. It keeps the backend that was current when it was
 * made.
 */
export class RecipientSet {
  readonly backend: Backend;
  readonly #recipients: Recipient[];

  constructor({ recipients, passphrase, workFactor }: Record<string, unknown>, name = 'options', mayAsk = false) {
    if ((recipients === undefined) === (passphrase === undefined)) {
      throw invalid(name, 'either recipients or a passphrase', recipients === undefined ? 'neither' : 'both');
    }
    if (passphrase === undefined && workFactor !== undefined)
      throw invalid('workFactor', 'used with a passphrase', 'recipients');
    const log2N = workFactor === undefined ? 18 : asWorkFactor('workFactor', workFactor);
    this.backend = currentBackend();
    this.#recipients =
      passphrase === undefined
        ? readRecipients(this.backend, recipients)
        : [passphraseRecipient(this.backend, new Passphrase(passphrase, mayAsk), log2N)];
  }

  /**
   * Whether all recipients are post-quantum. A custom recipient without `postQuantum` shows that only by its labels. To
   * get them, it is asked to wrap a throwaway key, and never a real file key.
   */
  *isPostQuantum(): Task<boolean> {
    const decided = this.#recipients.find(({ isUndecided }) => !isUndecided);
    if (decided && !decided.isPostQuantum) return false;
    for (const recipient of this.#recipients) {
      if (
        recipient.isUndecided &&
        !labelsOf(recipient, yield* recipient.wrap(randomBytes(FILE_KEY_BYTES))).has(POST_QUANTUM)
      )
        return false;
    }
    return true;
  }

  /** The length of the header that `header()` will make. */
  headerLength(): number {
    const blanks = this.#recipients.map(({ blank }) => {
      if (blank) return blank;
      throw invalid('recipients', 'keys', 'an object', 'With an object, the size is not known in advance.');
    });
    return headerText(coveredText(blanks), new Uint8Array(MAC_BYTES)).length;
  }

  /**
   * Makes the header, without the payload's nonce. Throws if no reader would accept that header. The set is destroyed
   * afterwards.
   */
  *header(fileKey: Uint8Array): Task<Uint8Array<ArrayBuffer>> {
    const stanzas: Stanza[] = [];
    let shared: Set<string> | undefined;
    try {
      for (const recipient of this.#recipients) {
        const answer = yield* recipient.wrap(fileKey);
        const labels = labelsOf(recipient, answer);
        shared ??= labels;
        checkLabels(shared, labels);
        for (const stanza of 'stanzas' in answer ? answer.stanzas : [answer]) stanzas.push(stanza);
      }
    } finally {
      this.destroy();
    }
    if (stanzas.length > 1 && stanzas.some(({ type }) => type === SCRYPT))
      throw invalid('A scrypt stanza', 'the only stanza', 'others beside it');
    if (stanzas.length > MAX_STANZAS) throw tooLarge(`${MAX_STANZAS} stanzas`);
    const covered = coveredText(stanzas);
    const text = headerText(covered, yield* headerMac(this.backend, fileKey, covered));
    if (text.length > MAX_HEADER_BYTES) throw tooLarge('4 MiB');
    return bytesOf(text);
  }

  destroy(): void {
    for (const recipient of this.#recipients) recipient.destroy?.();
  }
}
