import type { Bytes } from '../../input/bytes.js';
import { joinBytes } from '../../input/join.js';
import { asOptions } from '../../input/options.js';
import { Cancellation } from '../../input/signal.js';
import { pipeRange } from '../../seekable/read-ahead.js';
import type { SeekableSource } from '../../seekable/source.js';
import { Store } from '../../seekable/store.js';
import { ArraySink } from '../../streams/array-sink.js';
import { asPipeOptions, type Pipe, pipe, type Sink, type StreamOptions, type Transcoder } from '../../streams/pipe.js';
import { chunksOf } from '../../streams/reading.js';
import type { Task } from '../../turns.js';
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
async function readThrough(pipeAll: (transcoder: Transcoder, sink: Sink) => Promise<void>): Promise<FileFacts> {
  let facts: FileFacts | undefined;
  function* run(outer: Pipe): Task<void> {
    const { input } = yield* withoutArmor(outer);
    const reader = new HeaderReader();
    const header = yield* reader.readFrom(input);
    while (yield* input.fill()) input.take();
    facts = factsOf({ header, length: reader.length }, input.position, input !== outer.input);
  }
  await pipeAll({ run }, new ArraySink(() => 0));
  return facts as FileFacts;
}

/** Needs no key. Of a binary file that can be read by range, it reads only the header. */
export async function inspect(
  source: Bytes | Blob | SeekableSource | ReadableStream<Bytes>,
  options?: StreamOptions,
): Promise<FileFacts> {
  const watch = asPipeOptions(asOptions(options, ['signal', 'onProgress']));
  const { signal } = watch;
  if (typeof (source as Partial<ReadableStream> | undefined)?.getReader === 'function') {
    return new Cancellation(signal).run((own) =>
      readThrough((...rest) => pipe(chunksOf(source as ReadableStream, own), ...rest, watch)),
    );
  }

  const given = new Store(source);
  // Armor is read over several turns, and the caller may use its bytes again meanwhile.
  const store = given.bytes && startsArmor(given.bytes[0]) ? new Store(joinBytes([given.bytes])) : given;
  const stored = await fetchHeader(store, signal);
  if (stored) return factsOf(stored, store.size, false);
  return readThrough((...rest) => pipeRange(store, { start: 0, end: store.size }, ...rest, watch));
}
