// This is separate from sha2-spec.ts, whose types need Web Streams.
import type { Bytes } from '../input/bytes.js';
import type { HashState } from './state.js';

declare const brand: unique symbol;

/** A SHA-2 hash function: `sha256` or `sha512`. Call it directly, or pass it to `hmac` or `hkdf`. */
export interface Sha2 {
  /** @hidden */
  readonly [brand]: 'Sha2';
  /**
   * Returns the digest of `data`: 32 bytes for `sha256`, and 64 for `sha512`.
   *
   * @throws `INVALID_ARGUMENT` if `data` is not bytes. Encode text with `TextEncoder`.
   */
  hash(data: Bytes): Uint8Array<ArrayBuffer>;
  /** Starts a hash of a message that comes in pieces. Call `update` for each piece, and then `digest`. */
  create(): HashState;
}
