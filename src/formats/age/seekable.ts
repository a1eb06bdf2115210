import { threads } from '../../engine/threads/count.js';
import type { Bytes } from '../../input/bytes.js';
import { asOptions } from '../../input/options.js';
import { asSignal, type SignalOptions } from '../../input/signal.js';
import { openReader } from '../../seekable/range.js';
import type { SeekableReader } from '../../seekable/reader.js';
import type { SeekableSource } from '../../seekable/source.js';
import { Store } from '../../seekable/store.js';
import { runTask } from '../../turns.js';
import { KEYRING_OPTIONS, Keyring, type KeyringOptions } from './keyring.js';
import { lastIndexOf, openingCodec } from './payload.js';
import { fetchBinaryHeader } from './stored-header.js';

/** The options of age's `openSeekable`. They need `identities`, a `passphrase`, or both. */
export type OpenSeekableOptions = KeyringOptions & SignalOptions;

/** Random access to a binary age file. It authenticates the header and the last chunk first. */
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
