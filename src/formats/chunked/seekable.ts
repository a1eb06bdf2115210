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

export interface OpenSeekableOptions extends ContextOptions, SignalOptions {}

/** Random access to what `SealStream` or `seal` wrote. It authenticates the header and the last chunk first. */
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
