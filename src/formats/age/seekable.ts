import { threads } from '../../engine/threads/count.js';
import type { Bytes } from '../../input/bytes.js';
import { asOptions } from '../../input/options.js';
import { asSignal } from '../../input/signal.js';
import { openReader } from '../../seekable/range.js';
import type { SeekableReader } from '../../seekable/reader.js';
import type { SeekableSource } from '../../seekable/source.js';
import { Store } from '../../seekable/store.js';
import { runTask } from '../../turns.js';
import { KEYRING_OPTIONS, Keyring } from './keyring.js';
import type { OpenSeekableOptions } from './keyring-options.js';
import { lastIndexOf, openingCodec } from './payload.js';
import { fetchBinaryHeader } from './stored-header.js';

/**
 * Opens a binary age file for random access. The reader fetches and authenticates only the 64 KiB chunks of the ranges
 * that you ask for. The header and the last chunk are authenticated before the promise resolves, so the reader's `size`
 * can be trusted.
 *
 * @param source The encrypted file: bytes, a `Blob`, or a source such as `httpSource` and `fileSource` give. It is not
 * copied, so keep it unchanged while you read.
 * @param options `identities`, `passphrase` or both, and optionally `maxWorkFactor` and `signal`. The signal covers
 * only this call, and not later reads.
 * @returns A reader of the plaintext. Call its `destroy()` to wipe the key.
 * @throws
 * - `WRONG_KEY` if no identity or passphrase opens the file.
 * - `AUTH_FAILED` if the file was changed or damaged, or is cut inside a chunk.
 * - `TRUNCATED` if the file ends early, where that can be told from damage.
 * - `MALFORMED` if it is not a valid age file, or more bytes follow its end.
 * - `LIMIT_EXCEEDED` for a work factor above `maxWorkFactor`, or a header of over 4 MiB or 1,024 stanzas.
 * - `UNSUPPORTED` for an armored file, or if snowmelt can use none of the identities.
 * - `SOURCE_FAILED` if the source cannot be read.
 * - `INVALID_ARGUMENT` for a bad source, key or option.
 * @example
 * ```js
 * import { encrypt, generateIdentity, openSeekable } from 'snowmelt/age';
 *
 * const { identity, recipient } = generateIdentity();
 * const file = await encrypt('only the middle part', { recipients: recipient });
 *
 * const reader = await openSeekable(file, { identities: identity });
 * console.log(new TextDecoder().decode(await reader.read(9, 6))); // middle
 * reader.destroy();
 * ```
 */
export async function openSeekable(
  source: Bytes | Blob | SeekableSource,
  options: OpenSeekableOptions,
): Promise<SeekableReader> {
  const checked = asOptions(options, [...KEYRING_OPTIONS, 'signal']);
  const signal = asSignal(checked.signal);
  const store = new Store(source);
  const threadLimit = threads();
  const keyring = new Keyring(checked);
  try {
    const { header, length: startsAt } = await fetchBinaryHeader(store, signal, 'read by range. Use DecryptStream');
    const lastIndex = lastIndexOf(startsAt, store.size);
    const key = await runTask(keyring.unlock(header), signal);
    const newCodec = () => openingCodec(key, startsAt, lastIndex);
    return openReader({ store, startsAt, lastIndex, threadLimit, newCodec }, signal);
  } catch (error) {
    throw store.blame(error);
  } finally {
    keyring.destroy();
  }
}
