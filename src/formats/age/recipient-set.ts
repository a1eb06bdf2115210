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

export interface ToRecipients {
  /** Either all post-quantum or none. */
  recipients: Recipients;
  passphrase?: undefined;
  workFactor?: undefined;
}

export interface WithPassphrase {
  /** Taken as UTF-8, never trimmed or normalised. */
  passphrase: string;
  /** scrypt takes 2^workFactor KiB of memory, and time to match. The default is 18. */
  workFactor?: number | undefined;
  recipients?: undefined;
}

export const RECIPIENT_OPTIONS = ['recipients', 'passphrase', 'workFactor'];

const POST_QUANTUM = 'postquantum';

const labelsOf = ({ isPostQuantum }: Recipient, answer: Stanza | Wrapped): Set<string> =>
  new Set([...('labels' in answer ? answer.labels : []), ...(isPostQuantum ? [POST_QUANTUM] : [])]);

/** A passphrase plugin gives a random label, so that it is the file's only recipient. */
function checkLabels(shared: Set<string>, labels: Set<string>): void {
  if (labels.size === shared.size && [...labels].every((label) => shared.has(label))) return;
  const isMixed = labels.has(POST_QUANTUM) !== shared.has(POST_QUANTUM) && labels.size * shared.size === 0;
  throw isMixed
    ? because('mixed-recipients', new SnowmeltError('INVALID_ARGUMENT', `recipients ${MIXED}.`))
    : new SnowmeltError(
        'INVALID_ARGUMENT',
        'These recipients cannot share a file, since their labels differ. A passphrase must be alone.',
      );
}

/** Whom a file is for: checked, copied, and tied to the backend of the moment. */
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

  /** An object that has not said so shows it by its labels. It wraps a throwaway key for that, and never a file's. */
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

  /** That of any header that it writes. */
  headerLength(): number {
    const blanks = this.#recipients.map(({ blank }) => {
      if (blank) return blank;
      throw invalid('recipients', 'keys, for the size to be known', 'an object');
    });
    return headerText(coveredText(blanks), new Uint8Array(MAC_BYTES)).length;
  }

  /** Without the nonce. It refuses one that no reader would take. The set is destroyed afterwards. */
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
      throw invalid('A scrypt stanza', 'alone', 'others beside it');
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
