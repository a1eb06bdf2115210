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

/** `push` ends a group of messages, `rekey` changes the key after this one, and `final` ends the stream. */
export type MessageTag = 'message' | 'push' | 'rekey' | 'final';

export interface PushOptions extends AadOptions {
  /** `message` by default. After `final`, the encryptor is destroyed. */
  tag?: MessageTag | undefined;
}

export interface Encryptor extends Destroyable {
  /** The 24 bytes that a decryptor needs first. They are not secret. */
  readonly header: Uint8Array<ArrayBuffer>;
  /** Returns the next message, which has 17 bytes more than `data`. */
  push(data: Bytes, options?: PushOptions): Uint8Array<ArrayBuffer>;
  /** Changes the key, and leaves no mark: the decryptor must do so at the same place. */
  rekey(): void;
}

export interface PulledMessage {
  data: Uint8Array<ArrayBuffer>;
  tag: MessageTag;
}

export interface Decryptor extends Destroyable {
  /** Opens the next message, or throws `AUTH_FAILED` and stays where it was. The stream is whole only after `final`. */
  pull(sealed: Bytes, options?: AadOptions): PulledMessage;
  rekey(): void;
}

/** In the order of their numbers. */
const TAGS: readonly MessageTag[] = ['message', 'push', 'rekey', 'final'];
/** ChaCha20's 32-bit counter, less two blocks. */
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
  throw new SnowmeltError('LIMIT_EXCEEDED', `A message has ${MAX_MESSAGE_BYTES} bytes at most, but got ${length}.`);
}

function withChain<Methods extends object>(chain: MessageChain, methods: Methods): Methods & Omit<Decryptor, 'pull'> {
  function rekey(options?: unknown): void {
    refuseOptions(options);
    chain.rekey();
  }
  return destroyable({ ...methods, rekey }, () => chain.state.destroy());
}

/** libsodium's `init_push`. */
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

/** libsodium's `init_pull`. A wrong key or header shows at the first `pull`. */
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
