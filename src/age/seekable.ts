import { threads } from '../engine/threads/count.js';
import { SnowmeltError } from '../errors.js';
import type { Bytes } from '../input/bytes.js';
import { asOptions } from '../input/options.js';
import { asSignal, type SignalOptions, whenAborted } from '../input/signal.js';
import { openRow, type SeekableReader } from '../streams/seekable/reader.js';
import { asStore, blameChange, type SeekableSource } from '../streams/seekable/source.js';
import { Halt, runTask } from '../turns.js';
import { BEGIN } from './armor-writer.js';
import { asciiOf } from './ascii.js';
import { HeaderReader } from './header-reader.js';
import { KEYRING_OPTIONS, Keyring, type KeyringOptions } from './keyring.js';
import { CHUNK_BYTES, lastIndexOf, openingCodec } from './payload.js';

export interface OpenSeekableOptions extends KeyringOptions, SignalOptions {}

/** Enough for most headers. Each further fetch is as long as all before it. */
const FIRST_FETCH_BYTES = 4096;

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
  const reader = new HeaderReader();
  const halt = new Halt();
  const stopListening = whenAborted(signal, (reason) => halt.stop(reason));
  try {
    while (reader.header === undefined) {
      const at = reader.length;
      const piece = await store.fetch(at, Math.min(Math.max(at, FIRST_FETCH_BYTES), store.size - at), signal);
      if (piece.length === 0) throw reader.cutShort();
      if (at === 0 && asciiOf(piece).trimStart().startsWith(BEGIN)) {
        throw new SnowmeltError(
          'UNSUPPORTED',
          'An armored file cannot be read by range. Use DecryptStream, or store it as binary.',
        );
      }
      reader.push(piece);
    }
    const startsAt = reader.length;
    const lastIndex = lastIndexOf(startsAt, store.size);
    const key = await runTask(keyring.unlock(reader.header), halt);
    const row = { startsAt, chunkBytes: CHUNK_BYTES, lastIndex, threadLimit };
    return openRow(
      store,
      { ...row, codec: () => openingCodec(key, startsAt, lastIndex), destroy: () => key.destroy() },
      signal,
    );
  } catch (error) {
    throw blameChange(store, error);
  } finally {
    stopListening();
    keyring.destroy();
  }
}
