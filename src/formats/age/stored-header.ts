import { asciiOf } from '../../encoding/ascii.js';
import { SnowmeltError } from '../../errors.js';
import { throwIfAborted } from '../../input/signal.js';
import type { Store } from '../../seekable/store.js';
import { BEGIN } from './armor-writer.js';
import { type Header, HeaderReader } from './header-reader.js';

export interface StoredHeader {
  readonly header: Header;
  /** The length of the header and the nonce, which is the offset of the first chunk. */
  readonly length: number;
}

/** Enough for most headers. Each further fetch is as long as all before it. */
const FIRST_FETCH_BYTES = 4096;

/** Whitespace before the armor may fill the whole first fetch. */
function mayBeArmor(piece: Uint8Array): boolean {
  const start = asciiOf(piece).trimStart();
  return start.startsWith(BEGIN) || (piece.length === FIRST_FETCH_BYTES && BEGIN.startsWith(start));
}

/** Returns undefined if the file is armored. Bytes in memory are read before the first `await`. */
export async function fetchHeader(store: Store, signal: AbortSignal | undefined): Promise<StoredHeader | undefined> {
  const reader = new HeaderReader();
  throwIfAborted(signal);
  while (reader.header === undefined) {
    const at = reader.length;
    const length = Math.min(Math.max(at, FIRST_FETCH_BYTES), store.size - at);
    const piece = store.bytes?.subarray(at, at + length) ?? (await store.fetch(at, length, signal));
    if (piece.length === 0) throw reader.cutShort();
    if (at === 0 && mayBeArmor(piece)) return undefined;
    reader.push(piece);
  }
  return { header: reader.header, length: reader.length };
}

/** `refusal` says what cannot be done with armor, and what to do instead. */
export const armorRefused = (refusal: string): SnowmeltError =>
  new SnowmeltError('UNSUPPORTED', `An armored file cannot be ${refusal}, or store it as binary.`);

export async function fetchBinaryHeader(
  store: Store,
  signal: AbortSignal | undefined,
  refusal: string,
): Promise<StoredHeader> {
  const stored = await fetchHeader(store, signal);
  if (stored) return stored;
  throw armorRefused(refusal);
}
