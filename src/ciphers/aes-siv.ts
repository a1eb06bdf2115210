import { currentBackend } from '../engine/backends.js';
import { type Direction, TAG_BYTES } from '../engine/engine.js';
import { convertSiv } from '../engine/operations/aes-siv.js';
import { SnowmeltError } from '../errors.js';
import { asBytes, asSized, type Bytes, type KeyBytes } from '../input/bytes.js';
import { asOptions } from '../input/options.js';
import { outputFor } from '../input/output.js';
import { plaintextLength, tooShortForTag } from './aead-spec.js';
import type { OutputOptions } from './types.js';

/** The options of `aesSiv.seal` and `aesSiv.open`. */
export interface AesSivOptions extends OutputOptions {
  /**
   * Associated data, which is authenticated but neither encrypted nor stored: one byte string, or a list of up to 126.
   * There is none by default. The order and the boundaries of the strings matter. If your protocol has a nonce, make it
   * the last string.
   *
   * An empty string is not the same as no string. Some libraries always pass one string, even if it is empty. For their
   * data, pass `new Uint8Array(0)`.
   */
  aad?: Bytes | readonly Bytes[] | undefined;
}

/** The type of `aesSiv`: deterministic authenticated encryption, with a key of 32, 48 or 64 bytes and no nonce. */
export interface AesSiv {
  /**
   * Encrypts and authenticates one message. The same arguments always give the same result, so anyone can see which
   * messages are equal.
   *
   * @param key - A secret key of 32, 48 or 64 bytes.
   * @returns A 16-byte tag, followed by the ciphertext.
   * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length, or an unknown option.
   * @throws `LIMIT_EXCEEDED` for more than 126 strings of aad, or a message of over 32 GiB.
   */
  seal(key: KeyBytes, plaintext: Bytes, options?: AesSivOptions): Uint8Array<ArrayBuffer>;
  /**
   * Checks and decrypts one message.
   *
   * @param key - The key of 32, 48 or 64 bytes that the message was sealed with.
   * @param sealed - The 16-byte tag, followed by the ciphertext.
   * @returns The plaintext.
   * @throws `AUTH_FAILED` if the data is damaged or too short, or the key or aad differs. `out` then holds no
   * plaintext, and `sealed` is unchanged.
   * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length, or an unknown option.
   * @throws `LIMIT_EXCEEDED` for more than 126 strings of aad, or a message of over 32 GiB.
   */
  open(key: KeyBytes, sealed: Bytes, options?: AesSivOptions): Uint8Array<ArrayBuffer>;
}

const OPTIONS = ['aad', 'out'];
const KEY_LENGTHS = [32, 48, 64];
const MAX_STRINGS = 126;
/** Up to this length, the counter's last 32 bits never wrap. */
const MAX_PLAINTEXT_BYTES = 2 ** 35;
const LIMITS = { name: 'aesSiv', tagLength: TAG_BYTES, maxPlaintextBytes: MAX_PLAINTEXT_BYTES };

/** All the strings are read before any is checked, because a getter could detach an earlier one. */
function asStrings(aad: unknown): Uint8Array[] {
  if (!Array.isArray(aad)) return aad === undefined ? [] : [asBytes('aad', aad)];
  const { length } = aad;
  if (length > MAX_STRINGS) {
    throw new SnowmeltError('LIMIT_EXCEEDED', `aesSiv takes ${MAX_STRINGS} strings of aad at most, but got ${length}.`);
  }
  const given: unknown[] = [];
  for (let i = 0; i < length; i++) given.push(aad[i]);
  return given.map((string) => asBytes('each string of aad', string));
}

function convert(direction: Direction, key: unknown, data: unknown, options?: unknown): Uint8Array<ArrayBuffer> {
  const { aad: given, out } = asOptions(options, OPTIONS);
  const aad = asStrings(given);
  const keyBytes = asSized('key', key, KEY_LENGTHS);
  const input = asBytes(direction === 'seal' ? 'plaintext' : 'sealed', data);
  const length = plaintextLength(LIMITS, direction, input);
  if (length < 0) throw tooShortForTag(input);
  const output = outputFor(out, direction === 'seal' ? TAG_BYTES + length : length);
  if (convertSiv(currentBackend(), { direction, key: keyBytes, aad, input, output })) return output;
  throw new SnowmeltError('AUTH_FAILED', 'The tag is wrong: the data is damaged, or the key or aad differs.');
}

/**
 * AES-SIV (RFC 5297): deterministic authenticated encryption with no nonce, for values that you must look up by their
 * ciphertext, as in a database column. The key has 32, 48 or 64 bytes, for AES-128, AES-192 or AES-256. The tag has 16
 * bytes, and comes first.
 *
 * **Anyone can see which messages are equal.** Use a key for at most 2^48 different messages.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { aesSiv } from 'snowmelt/aes';
 *
 * const key = randomBytes(64);
 * const aad = [new TextEncoder().encode('users.email')];
 * const sealed = aesSiv.seal(key, new TextEncoder().encode('ada@example.com'), { aad });
 * const plaintext = aesSiv.open(key, sealed, { aad });
 * ```
 * @throws `AUTH_FAILED` from `open` if the data is damaged, or the key or aad differs.
 * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length.
 * @throws `LIMIT_EXCEEDED` for more than 126 strings of aad, or a message of over 32 GiB.
 */
export const aesSiv: AesSiv = /* @__PURE__ */ Object.freeze({
  seal: (key: unknown, plaintext: unknown, options?: unknown) => convert('seal', key, plaintext, options),
  open: (key: unknown, sealed: unknown, options?: unknown) => convert('open', key, sealed, options),
});
