// The options of every function that opens an age file.
// They are together because TypeDoc cannot inline an imported type.
import type { SignalOptions } from '../../input/signal.js';
import type { StreamOptions } from '../../streams/pipe.js';
import type { Identities } from './keys/identities.js';
import type { PassphraseSource } from './keys/passphrase.js';
import type { ToRecipients, WithPassphrase } from './recipient-set.js';

/** @inline */
interface KeyringOptions {
  /**
   * Secret keys, any one of which may open the file: a key, a key file's text or bytes, a `CryptoKey`, a
   * `CustomIdentity`, or an array of those. Give `identities`, `passphrase`, or both.
   */
  identities?: Identities | undefined;
  /**
   * The file's passphrase. It may be a function, synchronous or asynchronous, which is called only if the file needs a
   * passphrase. Give `identities`, `passphrase`, or both.
   */
  passphrase?: PassphraseSource | undefined;
  /**
   * The highest scrypt work factor that a file with a passphrase may ask for. The default is 20, which takes 1 GiB of
   * memory, and each step doubles the memory and the time. Lower it for files from strangers. A file above this limit,
   * or above 22 whatever the limit, is refused with `LIMIT_EXCEEDED`.
   */
  maxWorkFactor?: number | undefined;
}

/**
 * Makes the compiler require `identities` or `passphrase`. The value may still be undefined, as when both come from
 * settings and only one is set.
 * @inline
 */
type NamesAKey = Record<'identities', unknown> | Record<'passphrase', unknown>;

/** The options of age's `decrypt` and `DecryptStream`. They must have `identities`, `passphrase`, or both. */
export type DecryptOptions = KeyringOptions & NamesAKey & StreamOptions;

/**
 * The options of age's `openSeekable`. They must have `identities`, `passphrase`, or both. `signal` covers only the
 * opening, and not later reads.
 */
export type OpenSeekableOptions = KeyringOptions & NamesAKey & SignalOptions;

/** The options of `rewrap`. `identities`, `passphrase` or both open the old header, and `to` describes the new one. */
export type RewrapOptions = KeyringOptions &
  NamesAKey &
  SignalOptions & {
    /**
     * Whom the new header is for: `{ recipients }`, or `{ passphrase, workFactor? }`. None of the old recipients is
     * kept. If the file's keys are post-quantum, the new ones must be too, or a passphrase.
     */
    to: ToRecipients | WithPassphrase;
  };

/**
 * The options of `RewrapStream`. `identities`, `passphrase` or both open the old header, and `to` describes the new
 * one.
 */
export type RewrapStreamOptions = KeyringOptions &
  NamesAKey &
  StreamOptions & {
    /**
     * Whom the new header is for: `{ recipients }`, or `{ passphrase, workFactor? }`. None of the old recipients is
     * kept. If the file's keys are post-quantum, the new ones must be too, or a passphrase. `passphrase` may be a
     * function, which is called only once the old header has been opened.
     */
    to:
      | ToRecipients
      | (Omit<WithPassphrase, 'passphrase'> & {
          /** The new passphrase, or a function that is called for it once the old header has been opened. */
          passphrase: PassphraseSource;
        });
  };
