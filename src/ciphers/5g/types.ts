import type { Bytes, KeyBytes } from '../../input/bytes.js';
import type { AeadOptions, OutputOptions } from '../types.js';

/**
 * The values that identify one packet, for the 5G algorithms with 256-bit keys. They take the place of a nonce. **Never
 * use the same values twice with one key**: that reveals plaintext, and lets others forge tags.
 */
export interface Packet256 {
  /** The packet's number, COUNT: from 0 to 2^32 - 1. */
  count: number;
  /** The bearer's number, BEARER: from 0 to 31. In PDCP, it is the radio bearer's identity minus 1. */
  bearer: number;
  /** DIRECTION: 0 for uplink, and 1 for downlink. */
  direction: number;
  /** EXTRA_IV: 6 bytes, which are zeros if it is left out. */
  extraIv?: KeyBytes | undefined;
}

/**
 * The values that identify one packet, for `nea2` and `nia2`. They take the place of a nonce. **Never use the same
 * values twice with one key**: that reveals plaintext.
 */
export interface Packet128 extends Packet256 {
  /** Must be left out, because NEA2 and NIA2 have no EXTRA_IV. */
  extraIv?: undefined;
}

/** The option of the 5G algorithms for data that is not a whole number of bytes. */
export interface BitsOptions {
  /**
   * The data's length in bits, counted from the top bit of its first byte. By default, all bits count. The length must
   * end in the data's last byte, whose spare bits are ignored on input and are zero on output. For `open`, it is the
   * length of the plaintext. The maximum is 2^32 - 1.
   */
  bits?: number | undefined;
}

/** The options of a 5G cipher's `xor`. */
export interface NeaOptions extends BitsOptions, OutputOptions {}

/** The options of a 5G MAC's `tag` and `verify`. */
export interface NiaOptions<TagLength extends number = number> extends BitsOptions {
  /**
   * The tag's length in bytes. It is always 4 for `nia2`. For `nia4` and `nia5`, it is from 4 to 16, and 16 by default.
   * `verify` needs the same value as `tag`: a short tag is not the start of a long one.
   */
  tagLength?: TagLength | undefined;
}

/** The options of a 5G AEAD's `seal` and `open`. In both, `bits` is the length of the plaintext. */
export interface NcaOptions extends BitsOptions, AeadOptions {
  /**
   * The length of `aad` in bits, counted from the top bit of its first byte. By default, all bits count. The length
   * must end in the last byte of `aad`.
   */
  aadBits?: number | undefined;
  /** The tag's length in bytes: from 4 to 16, and 16 by default. `open` needs the same value as `seal`. */
  tagLength?: number | undefined;
}

/**
 * A 5G ciphering algorithm: `nea2`, `nea4` or `nea5`. **It does not authenticate**: anyone can flip bits of the
 * plaintext.
 */
export interface Nea<Packet extends Packet256 = Packet256> {
  /**
   * Encrypts or decrypts `data`. The result is as long as `data`, and is not authenticated.
   *
   * @param key - 16 bytes for `nea2`, and 32 bytes for `nea4` and `nea5`.
   * @param packet - Takes the place of a nonce. Never encrypt two messages with the same key and values.
   * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length, or a `packet` field or option out of range.
   * @throws `LIMIT_EXCEEDED` for data of 2^32 bits (512 MiB) or more.
   */
  xor(key: KeyBytes, packet: Packet, data: Bytes, options?: NeaOptions): Uint8Array<ArrayBuffer>;
}

/** A 5G integrity algorithm, which is a message authentication code (MAC): `nia2`, `nia4` or `nia5`. */
export interface Nia<Packet extends Packet256 = Packet256, TagLength extends number = number> {
  /**
   * Computes the tag of `data`: 4 bytes for `nia2`, and by default 16 bytes for `nia4` and `nia5`.
   *
   * @param key - 16 bytes for `nia2`, and 32 bytes for `nia4` and `nia5`.
   * @param packet - Takes the place of a nonce. Never tag two messages with the same key and values.
   * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length, or a `packet` field or option out of range.
   * @throws `LIMIT_EXCEEDED` for data of 2^32 bits (512 MiB) or more.
   */
  tag(key: KeyBytes, packet: Packet, data: Bytes, options?: NiaOptions<TagLength>): Uint8Array<ArrayBuffer>;
  /**
   * Returns whether `tag` is the right tag for `data`. It compares in constant time. A tag whose length is not
   * `tagLength` gives `false`, so pass that option to check a shorter tag than the default.
   *
   * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length, or a `packet` field or option out of range.
   * @throws `LIMIT_EXCEEDED` for data of 2^32 bits (512 MiB) or more.
   */
  verify(key: KeyBytes, packet: Packet, data: Bytes, tag: Bytes, options?: NiaOptions<TagLength>): boolean;
}

/** A 5G algorithm for authenticated encryption (AEAD), with a 32-byte key: `nca4` or `nca5`. */
export interface Nca {
  /**
   * Encrypts and authenticates one message.
   *
   * @param key - A secret key of 32 bytes.
   * @param packet - Takes the place of a nonce. Never seal two messages with the same key and values.
   * @returns The ciphertext, followed by a tag of `tagLength` bytes (16 by default).
   * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length, or a `packet` field or option out of range.
   * @throws `LIMIT_EXCEEDED` for data of 2^32 bits (512 MiB) or more.
   */
  seal(key: KeyBytes, packet: Packet256, plaintext: Bytes, options?: NcaOptions): Uint8Array<ArrayBuffer>;
  /**
   * Checks and decrypts one message.
   *
   * @param sealed - The ciphertext, followed by the tag.
   * @returns The plaintext.
   * @throws `AUTH_FAILED` if the data is damaged or too short, or the key, packet, aad or a length option differs.
   * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length, or a `packet` field or option out of range.
   * @throws `LIMIT_EXCEEDED` for data of 2^32 bits (512 MiB) or more.
   */
  open(key: KeyBytes, packet: Packet256, sealed: Bytes, options?: NcaOptions): Uint8Array<ArrayBuffer>;
}
