import type { Bytes } from '../input/bytes.js';
import { joinBytes } from '../input/join.js';
import { asOptions } from '../input/options.js';
import { asProgressCallback } from '../input/progress.js';
import { asSignal, whenAborted } from '../input/signal.js';
import { consume } from '../streams/collect.js';
import { Conversion } from '../streams/conversion.js';
import type { StreamOptions } from '../streams/options.js';
import { asStore, type SeekableSource } from '../streams/seekable/source.js';
import { startsArmor, withoutArmor } from './armor-reader.js';
import { NONCE_BYTES, SCRYPT } from './header.js';
import { HeaderReader } from './header-reader.js';
import { lastIndexOf, plaintextBytesIn } from './payload.js';
import { fetchHeader, type StoredHeader } from './stored-header.js';

/** What a file says of itself. None of it is authenticated. */
export interface FileFacts {
  /** One for each stanza, in order. */
  stanzaTypes: string[];
  needsPassphrase: boolean;
  armor: boolean;
  /** Of the binary header, which ends before the payload's nonce. */
  headerLength: number;
  plaintextLength: number;
}

const FETCH_BYTES = 2 ** 20;

function factsOf({ header, length }: StoredHeader, binaryLength: number, armor: boolean): FileFacts {
  // For its refusal of a length that no file has.
  lastIndexOf(length, binaryLength);
  const stanzaTypes = header.stanzas.map(({ type }) => type);
  return {
    stanzaTypes,
    needsPassphrase: stanzaTypes[0] === SCRYPT,
    armor,
    headerLength: length - NONCE_BYTES,
    plaintextLength: plaintextBytesIn(binaryLength - length),
  };
}

/** For a stream or armor, whose length shows only at the end. */
async function readThrough(
  next: () => Promise<Uint8Array | undefined>,
  { signal, onProgress }: StreamOptions,
): Promise<FileFacts> {
  const reader = new HeaderReader();
  let [length, binaryLength] = [0, 0];
  function update(input: Uint8Array): void {
    reader.push(input);
    binaryLength += input.length;
  }
  const conversion = new Conversion({ onProgress }, () => withoutArmor({ update, finish() {}, destroy() {} }));
  conversion.sink = { allocate: (count) => new Uint8Array(count), emit() {} };
  const stopListening = whenAborted(signal, (reason) => conversion.stop(reason));
  try {
    for (;;) {
      const piece = await next();
      if (piece === undefined) break;
      length += piece.length;
      await conversion.write(piece.length, () => piece);
    }
    await conversion.close();
  } finally {
    stopListening();
  }
  if (reader.header === undefined) throw reader.cutShort();
  return factsOf({ header: reader.header, length: reader.length }, binaryLength, length > binaryLength);
}

/** Needs no key. Of a binary file that can be read by range, it reads only the header. */
export async function inspect(
  source: Bytes | Blob | SeekableSource | ReadableStream<Bytes>,
  options?: StreamOptions,
): Promise<FileFacts> {
  const checked = asOptions(options, ['signal', 'onProgress']);
  const signal = asSignal(checked.signal);
  const watch = { signal, onProgress: asProgressCallback(checked.onProgress) };
  if (typeof (source as Partial<ReadableStream> | undefined)?.getReader === 'function')
    return consume(source, signal, (next) => readThrough(next, watch));

  const given = asStore(source);
  // Armor is read over several turns, and the caller may use its bytes again meanwhile.
  const store = given.bytes && startsArmor(given.bytes[0]) ? asStore(joinBytes([given.bytes])) : given;
  const stored = await fetchHeader(store, signal);
  if (stored) return factsOf(stored, store.size, false);
  let end = 0;
  return readThrough(async () => {
    const start = end;
    end = Math.min(store.size, start + FETCH_BYTES);
    return start < end ? store.fetch(start, end - start, signal) : undefined;
  }, watch);
}
