import type { Destroyable } from '../destroyable.js';
import type { Bytes, KeyBytes } from '../input/bytes.js';

declare const brand: unique symbol;

export interface OutputOptions {
  /** Where the result goes, instead of a new array. It may be the input itself. */
  out?: Uint8Array | undefined;
}

export interface PositionOptions extends OutputOptions {
  /** Where in the keystream to start, in bytes. */
  position?: number | bigint | undefined;
}

export interface AadOptions {
  /** Data that is authenticated, but neither encrypted nor stored. */
  aad?: Bytes | undefined;
}

export interface AeadOptions extends OutputOptions, AadOptions {}

export interface Keystream extends Destroyable {
  /** XORs the next bytes of keystream. Any split gives the one-shot result. */
  update(data: Bytes, options?: OutputOptions): Uint8Array<ArrayBuffer>;
}

export interface SeekableKeystream extends Keystream {
  /** Moves to a position, in bytes of keystream. */
  seek(position: number | bigint): void;
}

/** Does not authenticate: anyone can flip bits of the plaintext. Never use a nonce twice with one key. */
export interface StreamCipher {
  readonly [brand]: 'StreamCipher';
  readonly name: string;
  readonly keyLengths: readonly number[];
  readonly nonceLength: number;
  /** Encrypts, or decrypts. */
  xor(key: KeyBytes, nonce: KeyBytes, data: Bytes, options?: OutputOptions): Uint8Array<ArrayBuffer>;
  create(key: KeyBytes, nonce: KeyBytes): Keystream;
}

export interface SeekableStreamCipher extends StreamCipher {
  xor(key: KeyBytes, nonce: KeyBytes, data: Bytes, options?: PositionOptions): Uint8Array<ArrayBuffer>;
  create(key: KeyBytes, nonce: KeyBytes): SeekableKeystream;
}

/** One message of a batch. Its `out` must not overlap another packet. */
export interface Packet<Nonce extends KeyBytes = Uint8Array> extends AeadOptions {
  nonce: Nonce;
  /** The plaintext to seal, or what was sealed. */
  data: Bytes;
}

export interface KeyedAead extends Destroyable {
  seal(nonce: KeyBytes, plaintext: Bytes, options?: AeadOptions): Uint8Array<ArrayBuffer>;
  open(nonce: KeyBytes, sealed: Bytes, options?: AeadOptions): Uint8Array<ArrayBuffer>;
  /** What `seal` gives for each, at a fraction of the cost. Refuses a nonce that equals the one before it. */
  sealMany(packets: readonly Packet<KeyBytes>[]): Uint8Array<ArrayBuffer>[];
  /** What `open` gives for each, or `undefined` for one that is forged or too short. */
  openMany(packets: readonly Packet<KeyBytes>[]): (Uint8Array<ArrayBuffer> | undefined)[];
}

/** Authenticated encryption. Never use a nonce twice with one key. */
export interface Aead {
  readonly [brand]: 'Aead';
  readonly name: string;
  readonly keyLengths: readonly number[];
  readonly nonceLength: number;
  readonly tagLength: number;
  /** Returns the ciphertext, then the tag. */
  seal(key: KeyBytes, nonce: KeyBytes, plaintext: Bytes, options?: AeadOptions): Uint8Array<ArrayBuffer>;
  /** Returns the plaintext, or throws `AUTH_FAILED`. */
  open(key: KeyBytes, nonce: KeyBytes, sealed: Bytes, options?: AeadOptions): Uint8Array<ArrayBuffer>;
  /** Sets the key up once, for many messages. */
  withKey(key: KeyBytes): KeyedAead;
}

/** A message authentication code, with a tag of 16 bytes. */
export interface Mac {
  /** Returns the tag of `data`. */
  tag(key: KeyBytes, data: Bytes): Uint8Array<ArrayBuffer>;
  /** Says whether `tag` is that of `data`, comparing in constant time. A tag of another length is simply wrong. */
  verify(key: KeyBytes, data: Bytes, tag: Bytes): boolean;
}

/** What a family's file says about each of its ciphers. */
export interface CipherSpec {
  readonly name: string;
  readonly keyLengths: readonly number[];
  readonly nonceLength: number;
  /** Its round count, where that may vary. */
  readonly variant?: number;
}
