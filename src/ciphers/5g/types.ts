import type { Bytes, KeyBytes } from '../../input/bytes.js';
import type { AeadOptions, OutputOptions } from '../types.js';

/** What tells one packet from all others under a key of 256 bits. One key must never see the same values twice. */
export interface Packet256 {
  /** The packet's number, COUNT: from 0 to 2^32 - 1. */
  count: number;
  /** BEARER: from 0 to 31. In PDCP it is the radio bearer's identity minus 1. */
  bearer: number;
  /** DIRECTION: 0 for uplink, and 1 for downlink. */
  direction: number;
  /** EXTRA_IV: 6 bytes, which are zeros if it is left out. */
  extraIv?: KeyBytes | undefined;
}

/** What tells one packet from all others under a key of 128 bits. One key must never see the same values twice. */
export interface Packet128 extends Packet256 {
  /** NEA2 and NIA2 have no EXTRA_IV. */
  extraIv?: undefined;
}

/** The length of data that is not whole bytes. */
export interface BitsOptions {
  /**
   * The data's length in bits, counted from the top bit of its first byte. It must end in the data's last byte, whose
   * spare bits are ignored on input and are zero on output.
   */
  bits?: number | undefined;
}

/** The options of a 5G cipher's `xor`. */
export interface NeaOptions extends BitsOptions, OutputOptions {}

/** The options of a 5G MAC's `tag` and `verify`. */
export interface NiaOptions<TagLength extends number = number> extends BitsOptions {
  /** The tag's length in bytes. It is 4 for NIA2. For NIA4 and NIA5 it is from 4 to 16, and 16 by default. */
  tagLength?: TagLength | undefined;
}

/** The options of a 5G AEAD's `seal` and `open`. In both, `bits` is the length of the plaintext. */
export interface NcaOptions extends BitsOptions, AeadOptions {
  /** The aad's length in bits, if that is not whole bytes. */
  aadBits?: number | undefined;
  /** The tag's length in bytes: from 4 to 16, and 16 by default. */
  tagLength?: number | undefined;
}

/** A 5G ciphering algorithm. It does not authenticate: anyone can flip bits of the plaintext. */
export interface Nea<Packet extends Packet256 = Packet256> {
  /** Encrypts, or decrypts. */
  xor(key: KeyBytes, packet: Packet, data: Bytes, options?: NeaOptions): Uint8Array<ArrayBuffer>;
}

/** A 5G integrity algorithm, which is a message authentication code. */
export interface Nia<Packet extends Packet256 = Packet256, TagLength extends number = number> {
  /** Returns the tag of `data`. */
  tag(key: KeyBytes, packet: Packet, data: Bytes, options?: NiaOptions<TagLength>): Uint8Array<ArrayBuffer>;
  /** Says whether `tag` is that of `data`, comparing in constant time. A tag that has not `tagLength` bytes is wrong. */
  verify(key: KeyBytes, packet: Packet, data: Bytes, tag: Bytes, options?: NiaOptions<TagLength>): boolean;
}

/** A 5G algorithm for authenticated encryption. */
export interface Nca {
  /** Returns the ciphertext, then the tag. */
  seal(key: KeyBytes, packet: Packet256, plaintext: Bytes, options?: NcaOptions): Uint8Array<ArrayBuffer>;
  /** Returns the plaintext, or throws `AUTH_FAILED`. */
  open(key: KeyBytes, packet: Packet256, sealed: Bytes, options?: NcaOptions): Uint8Array<ArrayBuffer>;
}
