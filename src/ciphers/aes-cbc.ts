import { currentBackend } from '../engine/backends.js';
import { BLOCK_BYTES as BLOCK, type Cbc, withCbc } from '../engine/operations/cbc.js';
import { SnowmeltError } from '../errors.js';
import { asBytes, asSized, type Bytes, type KeyBytes } from '../input/bytes.js';
import { describe, invalid } from '../input/describe.js';
import { asOptions } from '../input/options.js';
import { outputFor } from '../input/output.js';
import { wipe } from '../secrets.js';
import type { OutputOptions } from './types.js';

/** The options of `aesCbc.encrypt` and `aesCbc.decrypt`. */
export interface CbcOptions extends OutputOptions {
  /**
   * How the last block is filled. The default is `'pkcs7'` (PKCS #7), which adds 1 to 16 bytes. With `'none'`, the
   * data's length must be a multiple of 16 bytes.
   */
  padding?: 'pkcs7' | 'none' | undefined;
}

/**
 * The type of `aesCbc`: AES-CBC, for existing formats only. **It does not authenticate**, and an attacker who can learn
 * that a ciphertext gave `BAD_PADDING` can decrypt your data.
 */
export interface AesCbc {
  /**
   * Encrypts `data`. The result is not authenticated, and does not include the IV.
   *
   * @param key - A secret key of 16, 24 or 32 bytes.
   * @param iv - 16 bytes that an attacker cannot predict. Use new random bytes for each message.
   * @returns The ciphertext. With the default padding, it is 1 to 16 bytes longer than `data`.
   * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length, or an unknown option. With
   * `padding: 'none'`, that includes data whose length is not a multiple of 16.
   */
  encrypt(key: KeyBytes, iv: KeyBytes, data: Bytes, options?: CbcOptions): Uint8Array<ArrayBuffer>;
  /**
   * Decrypts `data`. Check a MAC over the IV and the ciphertext first. Valid padding proves nothing: a wrong key gives
   * it about once in 256 times.
   *
   * @param key - The key of 16, 24 or 32 bytes that the data was encrypted with.
   * @param iv - The 16-byte IV that the data was encrypted with.
   * @returns The plaintext, without its padding.
   * @throws `BAD_PADDING`, before anything is written, if the padding is wrong. Never let the sender learn of this
   * error.
   * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length, or an unknown option. The data's length
   * must be a multiple of 16, and at least 16 if it is padded.
   */
  decrypt(key: KeyBytes, iv: KeyBytes, data: Bytes, options?: CbcOptions): Uint8Array<ArrayBuffer>;
}

/** Encrypts or decrypts with padding, under a key that is already set up. */
type Padded = (cbc: Cbc, iv: Uint8Array, input: Uint8Array, out: unknown) => Uint8Array<ArrayBuffer>;

function notWholeBlocks(input: Uint8Array): SnowmeltError {
  return invalid('data', `whole blocks of ${BLOCK} bytes`, `${input.length} bytes`);
}

const encryptPadded: Padded = (cbc, iv, input, out) => {
  const { length } = input;
  const whole = length - (length % BLOCK);
  const output = outputFor(out, whole + BLOCK);
  // The last block is copied first, because the output may overwrite the input.
  const last = new Uint8Array(BLOCK).fill(whole + BLOCK - length);
  for (let at = whole; at < length; at++) last[at - whole] = input[at];
  cbc.encrypt(iv, input.subarray(0, whole), output.subarray(0, whole));
  cbc.encrypt(undefined, last, last);
  output.set(last, whole);
  return output;
};

/** Starts with the last block, so that a bad padding is known before anything is written. */
const decryptPadded: Padded = (cbc, iv, input, out) => {
  const whole = input.length - BLOCK;
  if (whole < 0 || whole % BLOCK !== 0) throw notWholeBlocks(input);
  const last = new Uint8Array(BLOCK);
  try {
    cbc.decrypt(whole === 0 ? iv : input.subarray(whole - BLOCK, whole), input.subarray(whole), last);
    const padding = cbc.paddingLength(last);
    if (padding === undefined) {
      throw new SnowmeltError('BAD_PADDING', 'The padding is wrong: the data is damaged, or the key or iv differs.');
    }
    const output = outputFor(out, whole + BLOCK - padding);
    cbc.decrypt(iv, input.subarray(0, whole), output.subarray(0, whole));
    for (let at = whole; at < output.length; at++) output[at] = last[at - whole];
    return output;
  } finally {
    wipe(last);
  }
};

function method(direction: 'encrypt' | 'decrypt', padded: Padded): AesCbc['encrypt'] {
  return (key, iv, data, options) => {
    const { padding = 'pkcs7', out } = asOptions(options, ['padding', 'out']);
    if (padding !== 'pkcs7' && padding !== 'none') {
      throw invalid('padding', "'pkcs7' or 'none'", typeof padding === 'string' ? `"${padding}"` : describe(padding));
    }
    const keyBytes = asSized('key', key, [16, 24, 32]);
    const firstChain = asSized('iv', iv, [BLOCK]);
    const input = asBytes('data', data);
    return withCbc(currentBackend(), keyBytes, (cbc) => {
      if (padding === 'pkcs7') return padded(cbc, firstChain, input, out);
      const { length } = input;
      if (length % BLOCK !== 0) throw notWholeBlocks(input);
      const output = outputFor(out, length);
      cbc[direction](firstChain, input, output);
      return output;
    });
  };
}

/**
 * AES-CBC, for formats that already use it. The key has 16, 24 or 32 bytes. The IV has 16 bytes, and must be
 * unpredictable. The padding is PKCS #7 by default.
 *
 * **It does not authenticate.** An attacker who can send you ciphertexts and learn whether they failed, from a message,
 * a status or a delay, can decrypt your data (a padding oracle attack). Check a MAC over the IV and the ciphertext
 * before you decrypt. For new data, use `aesGcm`.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { aesCbc } from 'snowmelt/aes';
 *
 * const key = randomBytes(32);
 * const iv = randomBytes(16);
 * const ciphertext = aesCbc.encrypt(key, iv, new TextEncoder().encode('hello'));
 * const plaintext = aesCbc.decrypt(key, iv, ciphertext);
 * console.log(new TextDecoder().decode(plaintext)); // hello
 * ```
 * @throws `BAD_PADDING` from `decrypt` if the padding is wrong.
 * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length.
 */
export const aesCbc: AesCbc = /* @__PURE__ */ Object.freeze({
  encrypt: /* @__PURE__ */ method('encrypt', encryptPadded),
  decrypt: /* @__PURE__ */ method('decrypt', decryptPadded),
});
