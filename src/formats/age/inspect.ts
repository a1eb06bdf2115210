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

/** What `inspect` reads from an age file without a key. **None of it is authenticated**, so it may be forged. */
export interface FileFacts {
  /** The type of each stanza (recipient entry) in the header, in order, such as `X25519`, `ssh-ed25519` or `scrypt`. */
  stanzaTypes: string[];
  /** True if the file was encrypted with a passphrase, and false if it was encrypted to recipients. */
  needsPassphrase: boolean;
  /** True if the file is ASCII armor, and false if it is binary. */
  armor: boolean;
  /**
   * The header's length in bytes, in its binary form even if the file is armored. It does not count the payload's
   * 16-byte nonce, which follows the header.
   */
  headerLength: number;
  /** The plaintext's length in bytes, worked out from the file's length. */
  plaintextLength: number;
}

function factsOf({ header, length }: StoredHeader, binaryLength: number, armor: boolean): FileFacts {
  // Called only because it throws for a length that no age file has.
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

/** Reads the whole input. The length of a stream, or of what armor encodes, is known only at its end. */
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

/**
 * Describes an age file without decrypting it: its types of recipient, whether it needs a passphrase, and its sizes. It
 * needs no key, so **none of the result is authenticated**.
 *
 * @param source The file. Of a binary file in bytes, a `Blob` or a `SeekableSource`, only the header is read. An
 * armored file and a `ReadableStream` are read to their end.
 * @param options `signal` and `onProgress`. Progress is reported only when the whole file is read.
 * @throws
 * - `MALFORMED` if it is not a valid age file.
 * - `TRUNCATED` if it ends inside its header or armor, or has a length that no age file has.
 * - `LIMIT_EXCEEDED` for a header of over 4 MiB or 1,024 stanzas.
 * - `SOURCE_FAILED` if the source cannot be read.
 * - `INVALID_ARGUMENT` for a bad source or option.
 * @example
 * ```js
 * import { encrypt, generateIdentity, inspect } from 'snowmelt/age';
 *
 * const file = await encrypt('hello', { recipients: generateIdentity().recipient });
 * const { stanzaTypes, needsPassphrase, plaintextLength } = await inspect(file);
 * console.log(stanzaTypes.join(), needsPassphrase, plaintextLength); // X25519 false 5
 * ```
 */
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
  // Armor is copied, because it is read over several turns of the event loop, while the caller may reuse its bytes.
  const store = given.bytes && startsArmor(given.bytes[0]) ? new Store(joinBytes([given.bytes])) : given;
  const stored = await fetchHeader(store, signal);
  if (stored) return factsOf(stored, store.size, false);
  return readThrough((...rest) => pipeRange(store, { start: 0, end: store.size }, ...rest, watch));
}
