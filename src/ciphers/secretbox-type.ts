// Lets `withRandomNonce` recognise secretbox without importing its code, which most bundles do not need.
import type { Bytes, KeyBytes } from '../input/bytes.js';
import type { OutputOptions } from './types.js';

/**
 * The type of `secretbox`: NaCl's XSalsa20-Poly1305, with a 32-byte key, a 24-byte nonce and a 16-byte tag. It takes no
 * associated data. Never use a nonce twice with one key.
 */
export interface Secretbox {
  /** The name of the cipher: `'secretbox'`. */
  readonly name: string;
  /** The key lengths that the cipher accepts, in bytes: `[32]`. */
  readonly keyLengths: readonly number[];
  /** The length of the nonce, in bytes: 24. */
  readonly nonceLength: number;
  /**
   * Encrypts and authenticates one message. Note that the key comes first, unlike in libsodium and TweetNaCl.
   *
   * @param key - A secret key of 32 bytes.
   * @param nonce - 24 bytes, which may be random. Never use a nonce twice with one key. It is not part of the result.
   * @returns A 16-byte tag, followed by the ciphertext.
   * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length, or an unknown option.
   */
  seal(key: KeyBytes, nonce: KeyBytes, plaintext: Bytes, options?: OutputOptions): Uint8Array<ArrayBuffer>;
  /**
   * Checks and decrypts one message.
   *
   * @param key - The 32-byte key that the message was sealed with.
   * @param nonce - The 24-byte nonce that the message was sealed with.
   * @param sealed - The 16-byte tag, followed by the ciphertext.
   * @returns The plaintext.
   * @throws `AUTH_FAILED` if the data is damaged or too short, or the key or nonce differs.
   * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length, or an unknown option.
   */
  open(key: KeyBytes, nonce: KeyBytes, sealed: Bytes, options?: OutputOptions): Uint8Array<ArrayBuffer>;
}

const known = /* @__PURE__ */ new WeakSet<object>();

/** Keep this as two statements. As one expression, webpack 5.114's minifier inlines it and writes a syntax error. */
export function defineSecretbox(secretbox: Secretbox): Secretbox {
  known.add(secretbox);
  return Object.freeze(secretbox);
}

export const isSecretbox = (value: unknown): boolean => known.has(value as object);
