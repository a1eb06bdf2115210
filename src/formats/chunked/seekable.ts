import type { Aead } from '../../ciphers/types.js';
import { threads } from '../../engine/threads/count.js';
import type { Bytes, KeyBytes } from '../../input/bytes.js';
import { asOptions } from '../../input/options.js';
import { asSignal, type SignalOptions } from '../../input/signal.js';
import { openReader } from '../../seekable/range.js';
import type { SeekableReader } from '../../seekable/reader.js';
import type { SeekableSource } from '../../seekable/source.js';
import { Store } from '../../seekable/store.js';
import { InputKey } from './format.js';
import type { ContextOptions } from './in-memory.js';
import { CHUNK_BYTES, HEADER_BYTES, openedSize } from './sizes.js';

/** The options of `openSeekable` for sealed data. `signal` covers only the opening, and not later reads. */
export interface OpenSeekableOptions extends ContextOptions, SignalOptions {}

/**
 * Opens what `SealStream` or `seal` wrote, for random access. The reader fetches and authenticates only the 16 KiB
 * chunks of the ranges that you ask for. The header and the last chunk are authenticated before the promise resolves,
 * so the reader's `size` can be trusted.
 *
 * @param aead The AEAD that the data was sealed with.
 * @param key The key that the data was sealed with.
 * @param source The sealed data: bytes, a `Blob`, or a source such as `httpSource` and `fileSource` give. It is not
 * copied, so keep it unchanged while you read.
 * @param options `context` must be the one that the data was sealed with. `signal` covers only this call, and not later
 * reads.
 * @returns A reader of the plaintext. Call its `destroy()` to wipe the key.
 * @throws
 * - `WRONG_KEY` for another key, context or AEAD, a damaged header, or data in another format.
 * - `AUTH_FAILED` if the last chunk is damaged or cut short.
 * - `TRUNCATED` for a length that no sealed stream has, and `LIMIT_EXCEEDED` for 4 PiB of plaintext or more.
 * - `SOURCE_FAILED` if the source cannot be read.
 * - `INVALID_ARGUMENT` for a bad AEAD, key, source or option.
 * @example
 * ```js
 * import { openSeekable, randomBytes, seal } from 'snowmelt';
 * import { chacha20Poly1305 } from 'snowmelt/chacha';
 *
 * const key = randomBytes(32);
 * const sealed = seal(chacha20Poly1305, key, new TextEncoder().encode('only the middle part'));
 *
 * const reader = await openSeekable(chacha20Poly1305, key, sealed);
 * console.log(new TextDecoder().decode(await reader.read(9, 6))); // middle
 * reader.destroy();
 * ```
 */
export async function openSeekable(
  aead: Aead,
  key: KeyBytes,
  source: Bytes | Blob | SeekableSource,
  options?: OpenSeekableOptions,
): Promise<SeekableReader> {
  const checked = asOptions(options, ['context', 'signal']);
  const signal = asSignal(checked.signal);
  const store = new Store(source);
  const threadLimit = threads();
  const inputKey = new InputKey(aead, key, checked.context);
  try {
    const header = await store.fetch(0, Math.min(HEADER_BYTES, store.size), signal);
    const lastIndex = Math.floor(openedSize(store.size) / CHUNK_BYTES);
    const { codec } = inputKey.start('open', header);
    return openReader({ store, startsAt: HEADER_BYTES, lastIndex, threadLimit, newCodec: () => codec }, signal);
  } finally {
    inputKey.destroy();
  }
}
