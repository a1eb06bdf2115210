import { threads } from '../engine/threads/count.js';
import type { Bytes } from '../input/bytes.js';
import { asOptions } from '../input/options.js';
import { asSignal, type SignalOptions } from '../input/signal.js';
import { openRow } from '../streams/seekable/open-row.js';
import type { SeekableReader } from '../streams/seekable/reader.js';
import { asStore, blameChange, type SeekableSource } from '../streams/seekable/source.js';
import { runUnlessAborted } from '../turns.js';
import { KEYRING_OPTIONS, Keyring, type KeyringOptions } from './keyring.js';
import { CHUNK_BYTES, lastIndexOf, openingCodec } from './payload.js';
import { fetchBinaryHeader } from './stored-header.js';

export interface OpenSeekableOptions extends KeyringOptions, SignalOptions {}

/** Random access to a binary age file. It authenticates the header and the last chunk first. */
export async function openSeekable(
  source: Bytes | Blob | SeekableSource,
  options: OpenSeekableOptions,
): Promise<SeekableReader> {
  const checked = asOptions(options, [...KEYRING_OPTIONS, 'signal']);
  const signal = asSignal(checked.signal);
  const store = asStore(source);
  const threadLimit = threads();
  const keyring = new Keyring(checked);
  try {
    const { header, length: startsAt } = await fetchBinaryHeader(store, signal, 'read by range. Use DecryptStream');
    const lastIndex = lastIndexOf(startsAt, store.size);
    const key = await runUnlessAborted(keyring.unlock(header), signal);
    const row = { startsAt, chunkBytes: CHUNK_BYTES, lastIndex, threadLimit };
    return openRow(
      store,
      { ...row, codec: () => openingCodec(key, startsAt, lastIndex), destroy: () => key.destroy() },
      signal,
    );
  } catch (error) {
    throw blameChange(store, error);
  } finally {
    keyring.destroy();
  }
}
