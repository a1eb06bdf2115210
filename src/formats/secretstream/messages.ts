// Secretstream message by message, for data whose messages are framed by something else.
import type { AadOptions } from '../../ciphers/types.js';
import { type Destroyable, destroyable } from '../../destroyable.js';
import { currentBackend } from '../../engine/backends.js';
import { FINAL, HEADER_BYTES, MessageChain, OVERHEAD_BYTES } from '../../engine/operations/secretstream.js';
import { SnowmeltError } from '../../errors.js';
import { asAad, asBytes, asSized, type Bytes, type KeyBytes } from '../../input/bytes.js';
import { describe, invalid } from '../../input/describe.js';
import { asOptions, refuseOptions } from '../../input/options.js';
import { allocate } from '../../input/output.js';
import { randomBytes } from '../../random.js';
import { wipe } from '../../secrets.js';
import { unknownTag } from './codec.js';

/**
 * The marker that each secretstream message carries. It is encrypted and authenticated with the message.
 *
 * - `'message'`: an ordinary message.
 * - `'push'`: the end of a group of messages.
 * - `'rekey'`: both sides change the key after this message.
 * - `'final'`: the end of the stream.
 */
export type MessageTag = 'message' | 'push' | 'rekey' | 'final';

/** The options of a secretstream encryptor's `push`. */
export interface PushOptions extends AadOptions {
  /**
   * The message's marker. The default is `'message'`. Use `'final'` for the last message: it destroys the encryptor, so
   * a later `push` throws `DESTROYED`.
   */
  tag?: MessageTag | undefined;
}

/**
 * Encrypts a libsodium secretstream one message at a time. `createEncryptor` returns one. Call `destroy()` to wipe its
 * key if you stop before a `'final'` message.
 */
export interface Encryptor extends Destroyable {
  /**
   * The stream's 24-byte header, which is not secret. Send it before the messages, because `createDecryptor` needs it.
   */
  readonly header: Uint8Array<ArrayBuffer>;
  /**
   * Encrypts the next message. The result does not record its own length, so you must keep the boundaries between
   * messages.
   *
   * @param data The plaintext, of up to 2^38 - 128 bytes.
   * @param options `tag` is the message's marker. `aad` is authenticated with this message, but not stored.
   * @returns The encrypted message, which is 17 bytes longer than `data`.
   * @throws `DESTROYED` after a `'final'` message or `destroy()`. `INVALID_ARGUMENT` for bad data or options.
   * `LIMIT_EXCEEDED` if the message is too long, or does not fit in one array.
   */
  push(data: Bytes, options?: PushOptions): Uint8Array<ArrayBuffer>;
  /**
   * Replaces the key with one derived from it. Nothing in the data shows this, so the decryptor must call `rekey()`
   * between the same two messages. The tag `'rekey'` does that for both sides.
   *
   * @throws `DESTROYED` after a `'final'` message or `destroy()`.
   */
  rekey(): void;
}

/** One decrypted and authenticated secretstream message, as a decryptor's `pull` returns it. */
export interface PulledMessage {
  /** The message's plaintext. */
  data: Uint8Array<ArrayBuffer>;
  /** The marker that the sender gave the message. The stream is complete only if the last one is `'final'`. */
  tag: MessageTag;
}

/**
 * Decrypts a libsodium secretstream one message at a time. `createDecryptor` returns one. Call `destroy()` to wipe its
 * key when you are done, also after a `'final'` message.
 */
export interface Decryptor extends Destroyable {
  /**
   * Decrypts and authenticates the next message. **The stream is complete only if the last message has the tag
   * `'final'`**, so check that when no more messages come.
   *
   * @param sealed One whole encrypted message.
   * @param options `aad` must be the one that this message was pushed with.
   * @throws
   * - `AUTH_FAILED` if the message is damaged or out of order, or the key, header or `aad` differs. The decryptor then
   *   still expects the same message.
   * - `MALFORMED` for an authentic message whose tag is not one of libsodium's four.
   * - `DESTROYED` after `destroy()`.
   * - `INVALID_ARGUMENT` for bad data or options, and `LIMIT_EXCEEDED` for a message that is too long.
   */
  pull(sealed: Bytes, options?: AadOptions): PulledMessage;
  /**
   * Replaces the key with one derived from it. Call it between the same two messages where the encryptor called
   * `rekey()`. A message with the tag `'rekey'` needs no such call.
   *
   * @throws `DESTROYED` after `destroy()`.
   */
  rekey(): void;
}

/** A tag's index is its number in libsodium. */
const TAGS: readonly MessageTag[] = ['message', 'push', 'rekey', 'final'];
/** The 2^32 blocks that ChaCha20's counter allows, minus the two that come before the plaintext. */
const MAX_MESSAGE_BYTES = 2 ** 38 - 128;

function asTag(tag: unknown = 'message'): number {
  if (TAGS.includes(tag as MessageTag)) return TAGS.indexOf(tag as MessageTag);
  throw invalid(
    'tag',
    `one of ${TAGS.map((name) => `'${name}'`).join(', ')}`,
    typeof tag === 'string' ? 'another string' : describe(tag),
  );
}

function resultFor(length: number, growth: number): Uint8Array<ArrayBuffer> {
  if (length <= MAX_MESSAGE_BYTES) return allocate(length + growth);
  throw new SnowmeltError(
    'LIMIT_EXCEEDED',
    `A message can have ${MAX_MESSAGE_BYTES} bytes at most, but got ${length}.`,
  );
}

function withChain<Methods extends object>(chain: MessageChain, methods: Methods): Methods & Omit<Decryptor, 'pull'> {
  function rekey(options?: unknown): void {
    refuseOptions(options);
    chain.rekey();
  }
  return destroyable({ ...methods, rekey }, () => chain.state.destroy());
}

/**
 * Starts a libsodium secretstream that you encrypt one message at a time, like
 * `crypto_secretstream_xchacha20poly1305_init_push`. Use it when something else keeps the boundaries between messages,
 * such as a WebSocket. Send the encryptor's `header` first, and give the last message the tag `'final'`.
 *
 * @param key 32 secret random bytes. Each encryptor picks a random header, so one key can encrypt many streams.
 * @throws `INVALID_ARGUMENT` if the key is not 32 bytes.
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { createEncryptor } from 'snowmelt/secretstream';
 *
 * const encryptor = createEncryptor(randomBytes(32));
 * const first = encryptor.push(new TextEncoder().encode('hello'));
 * const last = encryptor.push(new TextEncoder().encode('bye'), { tag: 'final' });
 * console.log(encryptor.header.length, first.length, last.length); // 24 22 20
 * ```
 */
export function createEncryptor(key: KeyBytes): Encryptor;
export function createEncryptor(key: unknown, options?: unknown): Encryptor {
  refuseOptions(options);
  const header = randomBytes(HEADER_BYTES);
  const chain = new MessageChain(currentBackend(), asSized('key', key, [32]), header);
  function push(data: unknown, options?: unknown): Uint8Array<ArrayBuffer> {
    const { tag, aad } = asOptions(options, ['tag', 'aad']);
    const number = asTag(tag);
    const plaintext = asBytes('data', data);
    const message = resultFor(plaintext.length, OVERHEAD_BYTES);
    chain.seal(number, asAad(aad), plaintext, message);
    // A reader stops at the final message, so a later one would be lost.
    if (number === FINAL) chain.state.destroy();
    return message;
  }
  return withChain(chain, { header, push });
}

/**
 * Starts to decrypt a libsodium secretstream one message at a time, like
 * `crypto_secretstream_xchacha20poly1305_init_pull`. **The stream is complete only if the last message has the tag
 * `'final'`**, and your code must check that.
 *
 * @param key The 32-byte key that the stream was encrypted with.
 * @param header The encryptor's 24-byte header.
 * @throws `INVALID_ARGUMENT` for a key or header of the wrong length or type. A wrong key or header is not detected
 * here: the first `pull` throws `AUTH_FAILED`.
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { createDecryptor, createEncryptor } from 'snowmelt/secretstream';
 *
 * const key = randomBytes(32);
 * const encryptor = createEncryptor(key);
 * const sealed = encryptor.push(new TextEncoder().encode('hello'), { tag: 'final' });
 *
 * const decryptor = createDecryptor(key, encryptor.header);
 * const { data, tag } = decryptor.pull(sealed);
 * decryptor.destroy();
 * console.log(new TextDecoder().decode(data), tag); // hello final
 * ```
 */
export function createDecryptor(key: KeyBytes, header: KeyBytes): Decryptor;
export function createDecryptor(key: unknown, header: unknown, options?: unknown): Decryptor {
  refuseOptions(options);
  const chain = new MessageChain(
    currentBackend(),
    asSized('key', key, [32]),
    asSized('header', header, [HEADER_BYTES]),
  );
  function pull(sealed: unknown, options?: unknown): PulledMessage {
    const { aad } = asOptions(options, ['aad']);
    const message = asBytes('sealed', sealed);
    const length = message.length - OVERHEAD_BYTES;
    if (length < 0) {
      chain.state.check();
      throw new SnowmeltError('AUTH_FAILED', `sealed has ${message.length} bytes, too few for a message.`);
    }
    const data = resultFor(length, 0);
    const number = chain.open(asAad(aad), message, data);
    if (number === undefined) {
      throw new SnowmeltError(
        'AUTH_FAILED',
        'The message is damaged or out of order, or the key, header or aad differs.',
      );
    }
    if (number < TAGS.length) return { data, tag: TAGS[number] };
    wipe(data);
    throw unknownTag(number);
  }
  return withChain(chain, { pull });
}
