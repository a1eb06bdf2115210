import type { Aead } from '../../ciphers/types.js';
import type { Direction } from '../../engine/engine.js';
import { asBytes, type Bytes, type KeyBytes } from '../../input/bytes.js';
import { asOptions } from '../../input/options.js';
import { allocate } from '../../input/output.js';
import { wipe } from '../../secrets.js';
import type { ChunkCodec } from '../../streams/codec.js';
import { InputKey } from './format.js';
import { HEADER_BYTES, openedSize, sealedSize } from './sizes.js';

/** The options of `seal` and `open`. The other functions and streams for sealed data take `context` too. */
export interface ContextOptions {
  /**
   * Binds the data to a purpose or a name, such as a record's ID, so that it does not open anywhere else. It is bytes,
   * or a string that is encoded as UTF-8. It is not stored in the data, so opening needs the same value. The default is
   * empty.
   */
  context?: Bytes | string | undefined;
}

/**
 * Converts `data` in two runs: the full chunks, and then the last chunk. After an error, the output holds no plaintext.
 */
function convertAll(direction: Direction, [aead, key, data, options]: unknown[]): Uint8Array<ArrayBuffer> {
  const inputKey = new InputKey(aead, key, asOptions(options, ['context']).context);
  let codec: ChunkCodec | undefined;
  try {
    // The length is read only once, because shared memory can grow during the call.
    const bytes = asBytes('data', data);
    const { length } = bytes;
    const seals = direction === 'seal';
    const started = inputKey.start(direction, seals ? undefined : bytes.subarray(0, HEADER_BYTES));
    codec = started.codec;
    const result = allocate(seals ? sealedSize(length) : openedSize(length));
    if (seals) result.set(started.header);
    const input = bytes.subarray(seals ? 0 : HEADER_BYTES, length);
    const output = result.subarray(seals ? HEADER_BYTES : 0);
    const count = Math.floor(input.length / codec.chunkBytes);
    const inputEnd = count * codec.chunkBytes;
    const outputEnd = count * (codec.chunkBytes + codec.growth);
    const whole = { index: 0, input: input.subarray(0, inputEnd), endsStream: false };
    const last = { index: count, input: input.subarray(inputEnd), endsStream: true };
    const fault =
      (count > 0 ? codec.convert(whole, output.subarray(0, outputEnd)) : undefined) ??
      codec.convert(last, output.subarray(outputEnd));
    if (fault === undefined) return result;
    wipe(output);
    throw fault.error;
  } finally {
    codec?.destroy();
    inputKey.destroy();
  }
}

/**
 * Encrypts and authenticates bytes in memory, synchronously. It picks its own nonces, so one key can encrypt many
 * messages. The format is C2SP chunked encryption, which `SealStream` also writes, and which `open`, `OpenStream` and
 * `openSeekable` read.
 *
 * @param aead `chacha20Poly1305`, `aesGcm`, `aegis128L`, `aegis256` or `snowVGcm`. The data does not record which one.
 * @param key 32 random bytes, or 16 for `aegis128L`. `aesGcm` takes 16 or 32. Never a passphrase: derive a key from one
 * with `argon2id`.
 * @param data The plaintext.
 * @param options `context` binds the data to a purpose or a name.
 * @returns The sealed data. It is 72 bytes longer than `data`, plus 16 bytes for each full 16 KiB.
 * @throws `INVALID_ARGUMENT` for another AEAD, a key of the wrong length, or bad data or options. `LIMIT_EXCEEDED` if
 * the result does not fit in one array.
 * @example
 * ```js
 * import { randomBytes, seal } from 'snowmelt';
 * import { chacha20Poly1305 } from 'snowmelt/chacha';
 *
 * const key = randomBytes(32);
 * const sealed = seal(chacha20Poly1305, key, new TextEncoder().encode('hello'), { context: 'note 7' });
 * console.log(sealed.length); // 77
 * ```
 */
export function seal(aead: Aead, key: KeyBytes, data: Bytes, options?: ContextOptions): Uint8Array<ArrayBuffer> {
  return convertAll('seal', [aead, key, data, options]);
}

/**
 * Decrypts what `seal` or `SealStream` wrote, in memory and synchronously. It returns the whole plaintext or throws,
 * and never returns a part.
 *
 * @param aead The AEAD that the data was sealed with.
 * @param key The key that the data was sealed with.
 * @param data The sealed data.
 * @param options `context` must be the one that the data was sealed with.
 * @throws
 * - `WRONG_KEY` for another key, context or AEAD, a damaged header, or data in another format.
 * - `AUTH_FAILED` if chunks were changed, moved, dropped or added, or the data is cut inside a chunk.
 * - `TRUNCATED` if the data is empty, or is cut in its header, at a chunk boundary or within 15 bytes after one.
 * - `INVALID_ARGUMENT` for an AEAD that this format does not take, a key of the wrong length, or bad data or options.
 * - `LIMIT_EXCEEDED` if the result does not fit in one array.
 * @example
 * ```js
 * import { open, randomBytes, seal } from 'snowmelt';
 * import { chacha20Poly1305 } from 'snowmelt/chacha';
 *
 * const key = randomBytes(32);
 * const sealed = seal(chacha20Poly1305, key, new TextEncoder().encode('hello'), { context: 'note 7' });
 *
 * const plaintext = open(chacha20Poly1305, key, sealed, { context: 'note 7' });
 * console.log(new TextDecoder().decode(plaintext)); // hello
 * ```
 */
export function open(aead: Aead, key: KeyBytes, data: Bytes, options?: ContextOptions): Uint8Array<ArrayBuffer> {
  return convertAll('open', [aead, key, data, options]);
}
