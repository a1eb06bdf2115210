import type { Destroyable } from '../destroyable.js';
import type { Bytes, KeyBytes } from '../input/bytes.js';

declare const brand: unique symbol;

/** The options of a call that can write its result into an array that you supply. */
export interface OutputOptions {
  /**
   * The array to write the result into. By default, the call allocates a new one. `out` must be at least as long as the
   * result, and the call returns the part of it that was written.
   *
   * `out` may be the input itself, to work in place. Any other overlap with the input, or shared memory, also gives the
   * right result, at the cost of a copy.
   */
  out?: Uint8Array | undefined;
}

/** The options of `xor` for a stream cipher that can start at any position in its keystream. */
export interface PositionOptions extends OutputOptions {
  /** Where to start in the keystream, in bytes. The default is 0. Use a bigint for 2^53 or more. */
  position?: number | bigint | undefined;
}

/** The options of a call that can authenticate associated data together with the message. */
export interface AadOptions {
  /**
   * Associated data, such as a header or a record ID. It is authenticated, but it is neither encrypted nor stored in
   * the result, so `open` needs the same bytes again. It is empty by default.
   */
  aad?: Bytes | undefined;
}

/** The options of an AEAD's `seal` and `open`. */
export interface AeadOptions extends OutputOptions, AadOptions {}

/**
 * A running stream cipher, for a message that comes in pieces. Get one from a cipher's `create`. It does not
 * authenticate. Call `destroy()` when you have finished, to wipe its key.
 */
export interface Keystream extends Destroyable {
  /**
   * Encrypts or decrypts the next piece of the message, by XORing it with the next bytes of keystream. Pieces may have
   * any length: together, the results equal one `xor` of the whole message.
   *
   * If this call throws, the keystream has either not moved or been destroyed.
   *
   * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length, or an unknown option.
   * @throws `LIMIT_EXCEEDED`, before anything is written, if the data goes past the end of the keystream.
   * @throws `DESTROYED` after `destroy()`.
   */
  update(data: Bytes, options?: OutputOptions): Uint8Array<ArrayBuffer>;
}

/** A running stream cipher that can also jump to any position. Get one from `create` of a `SeekableStreamCipher`. */
export interface SeekableKeystream extends Keystream {
  /**
   * Sets where in the keystream the next `update` starts. Never encrypt different data at the same position.
   *
   * @param position - The offset from the start of the keystream, in bytes. Use a bigint for 2^53 or more.
   * @throws `INVALID_ARGUMENT` if the position is negative or not a whole number.
   * @throws `LIMIT_EXCEEDED` if the position is past the end of the keystream.
   * @throws `DESTROYED` after `destroy()`.
   */
  seek(position: number | bigint): void;
}

/**
 * A stream cipher, such as `snowV` or `chacha20`. It XORs the data with a keystream made from a key and a nonce.
 *
 * **It does not authenticate**: anyone can flip bits of the plaintext without being noticed. Use an `Aead` unless
 * something else checks the ciphertext. **Never use a nonce twice with one key**: that reveals plaintext.
 */
export interface StreamCipher {
  /** @hidden */
  readonly [brand]: 'StreamCipher';
  /** The name of the cipher, such as `'chacha20'`. */
  readonly name: string;
  /** The key lengths that the cipher accepts, in bytes, from shortest to longest. */
  readonly keyLengths: readonly number[];
  /** The length of the nonce, in bytes. */
  readonly nonceLength: number;
  /**
   * Encrypts or decrypts `data`, by XORing it with the keystream. The result is as long as `data`, and is not
   * authenticated.
   *
   * @param key - A secret key, with one of the lengths in `keyLengths`.
   * @param nonce - `nonceLength` bytes. Never encrypt two messages with the same key and nonce.
   * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length, or an unknown option.
   * @throws `LIMIT_EXCEEDED`, before anything is written, if the data goes past the end of the keystream.
   */
  xor(key: KeyBytes, nonce: KeyBytes, data: Bytes, options?: OutputOptions): Uint8Array<ArrayBuffer>;
  /**
   * Starts a keystream, to encrypt or decrypt a message that comes in pieces.
   *
   * @param key - A secret key, with one of the lengths in `keyLengths`.
   * @param nonce - `nonceLength` bytes. Never encrypt two messages with the same key and nonce.
   * @throws `INVALID_ARGUMENT` for a key or nonce of the wrong type or length.
   */
  create(key: KeyBytes, nonce: KeyBytes): Keystream;
}

/**
 * A stream cipher that can start at any byte of its keystream, such as `chacha20` or `aesCtr`.
 *
 * **It does not authenticate**: anyone can flip bits of the plaintext without being noticed. **Never use a nonce twice
 * with one key**: that reveals plaintext.
 */
export interface SeekableStreamCipher extends StreamCipher {
  /**
   * Encrypts or decrypts `data`, by XORing it with the keystream. The result is as long as `data`, and is not
   * authenticated. Set `options.position` to start later in the keystream, for example to decrypt only a part of a
   * message.
   *
   * @param key - A secret key, with one of the lengths in `keyLengths`.
   * @param nonce - `nonceLength` bytes. Never encrypt two messages with the same key and nonce.
   * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length, or an unknown option.
   * @throws `LIMIT_EXCEEDED`, before anything is written, if the data goes past the end of the keystream.
   */
  xor(key: KeyBytes, nonce: KeyBytes, data: Bytes, options?: PositionOptions): Uint8Array<ArrayBuffer>;
  /**
   * Starts a keystream, to encrypt or decrypt a message that comes in pieces. Its `seek` jumps to any position.
   *
   * @param key - A secret key, with one of the lengths in `keyLengths`.
   * @param nonce - `nonceLength` bytes. Never encrypt two messages with the same key and nonce.
   * @throws `INVALID_ARGUMENT` for a key or nonce of the wrong type or length.
   */
  create(key: KeyBytes, nonce: KeyBytes): SeekableKeystream;
}

/**
 * One message in a batch for `sealMany` or `openMany`. It may have no other fields than `nonce`, `data`, `aad` and
 * `out`.
 *
 * `out` may start where this packet's `data` starts, but it must not overlap another packet. For sealing, `out` needs
 * room for the tag too.
 */
export interface Packet<Nonce extends KeyBytes = Uint8Array> extends AeadOptions {
  /** This message's nonce, of the cipher's `nonceLength` bytes. Give each packet its own array. */
  nonce: Nonce;
  /** The plaintext for `sealMany`, or the ciphertext and tag for `openMany`. */
  data: Bytes;
}

/**
 * An AEAD whose key is already set up, for many messages under one key. Get one from an AEAD's `withKey`. Call
 * `destroy()` when you have finished, to wipe the key. Never use a nonce twice.
 */
export interface KeyedAead extends Destroyable {
  /**
   * Encrypts and authenticates one message.
   *
   * @param nonce - The cipher's `nonceLength` bytes. Never use a nonce twice with one key.
   * @returns The ciphertext, followed by the tag.
   * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length, or an unknown option.
   * @throws `LIMIT_EXCEEDED` if the message is longer than the cipher allows.
   * @throws `DESTROYED` after `destroy()`.
   */
  seal(nonce: KeyBytes, plaintext: Bytes, options?: AeadOptions): Uint8Array<ArrayBuffer>;
  /**
   * Checks and decrypts one message.
   *
   * @param nonce - The nonce that the message was sealed with.
   * @param sealed - The ciphertext, followed by the tag.
   * @returns The plaintext.
   * @throws `AUTH_FAILED` if the data is damaged or too short, or the key, nonce or aad differs. `out` then holds no
   * plaintext, and `sealed` is unchanged, even when opening in place.
   * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length, or an unknown option.
   * @throws `LIMIT_EXCEEDED` if the message is longer than the cipher allows.
   * @throws `DESTROYED` after `destroy()`.
   */
  open(nonce: KeyBytes, sealed: Bytes, options?: AeadOptions): Uint8Array<ArrayBuffer>;
  /**
   * Encrypts and authenticates a batch of messages, whose lengths may differ. For short messages, this is faster than
   * one `seal` for each. Messages of about 4 KiB or more gain nothing.
   *
   * A batch is fastest with up to 600 short packets or 100 kB of long ones, and with the `out` arrays in order in one
   * buffer.
   *
   * @returns For each packet, in order, the ciphertext followed by the tag.
   * @throws `INVALID_ARGUMENT` for a bad packet, for two `out` arrays that overlap, or for a nonce that equals the
   * previous packet's. No other nonce reuse is detected. The message gives the packet's index, and nothing is written.
   * @throws `LIMIT_EXCEEDED` if a message is longer than the cipher allows.
   * @throws `DESTROYED` after `destroy()`.
   */
  sealMany(packets: readonly Packet<KeyBytes>[]): Uint8Array<ArrayBuffer>[];
  /**
   * Checks and decrypts a batch of messages, whose lengths may differ. A forged packet does not throw, and does not
   * affect the other packets.
   *
   * A bad argument fails the whole call. So before the call, drop any datagram that is too short to hold its nonce, or
   * too long for its `out`.
   *
   * @returns For each packet, in order, the plaintext, or `undefined` if the packet is forged or too short for a tag.
   * The `out` of such a packet holds no plaintext.
   * @throws `INVALID_ARGUMENT` for a nonce of the wrong length, an `out` that is too short or overlaps another, or any
   * other bad field. The message gives the packet's index, and nothing is written.
   * @throws `LIMIT_EXCEEDED` if a message is longer than the cipher allows.
   * @throws `DESTROYED` after `destroy()`.
   */
  openMany(packets: readonly Packet<KeyBytes>[]): (Uint8Array<ArrayBuffer> | undefined)[];
}

/**
 * A cipher for authenticated encryption with associated data (AEAD), such as `chacha20Poly1305` or `aesGcm`. `seal`
 * encrypts a message and adds a tag. `open` decrypts it, and throws if it was changed.
 *
 * **Never use a nonce twice with one key**: that reveals plaintext and allows forgery. `withRandomNonce` and
 * `SealStream` pick nonces for you.
 */
export interface Aead {
  /** @hidden */
  readonly [brand]: 'Aead';
  /** The name of the cipher, such as `'aesGcm'`. */
  readonly name: string;
  /** The key lengths that the cipher accepts, in bytes, from shortest to longest. */
  readonly keyLengths: readonly number[];
  /** The length of the nonce, in bytes. */
  readonly nonceLength: number;
  /** The length of the tag that `seal` adds, in bytes. It is 16 for most ciphers. */
  readonly tagLength: number;
  /**
   * Encrypts and authenticates one message.
   *
   * @param key - A secret key, with one of the lengths in `keyLengths`.
   * @param nonce - `nonceLength` bytes. Never use a nonce twice with one key. The nonce need not be secret. It is not
   * part of the result, so store or send it too.
   * @returns The ciphertext, followed by a tag of `tagLength` bytes.
   * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length, or an unknown option.
   * @throws `LIMIT_EXCEEDED` if the message is longer than the cipher allows.
   */
  seal(key: KeyBytes, nonce: KeyBytes, plaintext: Bytes, options?: AeadOptions): Uint8Array<ArrayBuffer>;
  /**
   * Checks and decrypts one message.
   *
   * @param key - The key that the message was sealed with.
   * @param nonce - The nonce that the message was sealed with.
   * @param sealed - The ciphertext, followed by the tag.
   * @returns The plaintext.
   * @throws `AUTH_FAILED` if the data is damaged or too short, or the key, nonce or aad differs. `out` then holds no
   * plaintext, and `sealed` is unchanged, even when opening in place.
   * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length, or an unknown option.
   * @throws `LIMIT_EXCEEDED` if the message is longer than the cipher allows.
   */
  open(key: KeyBytes, nonce: KeyBytes, sealed: Bytes, options?: AeadOptions): Uint8Array<ArrayBuffer>;
  /**
   * Sets up a key once, for many messages. The result has `seal` and `open`, and also `sealMany` and `openMany` for
   * batches. It keeps its own copy of the key until you call its `destroy()`.
   *
   * @example
   * ```js
   * import { randomBytes } from 'snowmelt';
   * import { chacha20Poly1305 } from 'snowmelt/chacha';
   *
   * const keyed = chacha20Poly1305.withKey(randomBytes(32));
   * const packets = ['one', 'two'].map((text) => ({ nonce: randomBytes(12), data: new TextEncoder().encode(text) }));
   * const sealed = keyed.sealMany(packets);
   * console.log(new TextDecoder().decode(keyed.open(packets[1].nonce, sealed[1]))); // two
   * keyed.destroy();
   * ```
   * @throws `INVALID_ARGUMENT` for a key of the wrong type or length.
   */
  withKey(key: KeyBytes): KeyedAead;
}

/** A message authentication code (MAC) with a 16-byte tag. It detects changes to data, but does not encrypt it. */
export interface Mac {
  /**
   * Computes the 16-byte tag of `data` under `key`.
   *
   * @throws `INVALID_ARGUMENT` for a key of the wrong length, or an argument of the wrong type.
   */
  tag(key: KeyBytes, data: Bytes): Uint8Array<ArrayBuffer>;
  /**
   * Returns whether `tag` is the right tag for `data` under `key`. It compares in constant time. A tag that is not 16
   * bytes long gives `false`.
   *
   * @throws `INVALID_ARGUMENT` for a key of the wrong length, or an argument of the wrong type.
   */
  verify(key: KeyBytes, data: Bytes, tag: Bytes): boolean;
}

/** The properties that every cipher definition has. */
export interface CipherSpec {
  readonly name: string;
  readonly keyLengths: readonly number[];
  readonly nonceLength: number;
  /** Selects a variant of the algorithm, such as its number of rounds. */
  readonly variant?: number;
}
