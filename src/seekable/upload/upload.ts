// An encrypted file that can be read in any order, and again. Its nonces are fixed, so other content must never get out.

import type { Backend } from '../../engine/backends.js';
import { TAG_BYTES } from '../../engine/engine.js';
import { equalOn } from '../../engine/operations/compare.js';
import type { Hash } from '../../engine/operations/digest.js';
import { SnowmeltError } from '../../errors.js';
import { joinBytes } from '../../input/join.js';
import { withSecrets } from '../../secrets.js';
import type { ChunkCodec } from '../../streams/codec.js';
import { asPipeOptions, type PipeOptions } from '../../streams/pipe.js';
import { type RangeSink, type Ranges, readerOf, type SeekableReader } from '../reader.js';
import { Semaphore } from '../semaphore.js';
import { type Range, sourceFailed } from '../source.js';
import { Store } from '../store.js';
import { Fingerprints } from './fingerprints.js';
import { chunksInSegment, SEGMENT_BYTES, type Sealing, sealSegments, segmentCount } from './segments.js';
import { coveredBytes, type ReadToken, type TokenKind } from './token.js';

/** An encrypted file, to be sent in parts. */
export interface ResumableReader extends SeekableReader {
  /** Store it before any part is sent. It is the caller's own copy, which `destroy()` leaves alone. */
  readonly token: Uint8Array<ArrayBuffer>;
}

/** The arguments that every format has, checked. */
export type UploadRequest = PipeOptions & { readonly store: Store };

export function asUploadRequest(source: unknown, options: Record<string, unknown>): UploadRequest {
  return { ...asPipeOptions(options), store: new Store(source, 'plaintext') };
}

/** One file of one format. The upload takes charge of its codec. */
export interface UploadFile {
  readonly backend: Backend;
  /** All that comes before the chunks. */
  readonly header: Uint8Array;
  readonly codec: ChunkCodec;
  readonly lastIndex: number;
  readonly hash: Hash;
  readonly macKey: Uint8Array;
  readonly tokenKind: TokenKind;
  readonly tokenBody: Uint8Array;
}

const changed = (where: string): SnowmeltError =>
  sourceFailed(`${where} is not what it was when the upload began. Start a new upload, and send every part anew`);

/** Hands on the share of `range` in `parts`, which start at `position`. */
function deliver(parts: readonly Uint8Array[], position: number, range: Range, sink: RangeSink): void {
  let at = position;
  const pieces = parts.map((part) => {
    const piece = part.subarray(Math.max(0, range.start - at), Math.max(0, range.end - at));
    at += part.length;
    return piece;
  });
  if (sink.hasReader) sink.write(joinBytes(pieces));
  else for (const piece of pieces) sink.copy(piece);
}

function ciphertextOf(sealing: Sealing, header: Uint8Array, fingerprints: Fingerprints, threadLimit: number): Ranges {
  const sealedSegmentBytes = SEGMENT_BYTES + chunksInSegment(sealing) * TAG_BYTES;
  const segmentAt = (offset: number): number => Math.max(0, offset - header.length) / sealedSegmentBytes;
  // A read that waits for its permit holds no segment. A stream needs none, since it may be left unread.
  const reads = new Semaphore();
  return {
    size: header.length + sealing.store.size + (sealing.lastIndex + 1) * TAG_BYTES,
    shortReadBytes: 0,
    async send(range, sink, signal) {
      deliver([header], 0, range, sink);
      if (range.end <= header.length) return;
      function take(segment: number, chunks: readonly Uint8Array[]): void {
        if (!fingerprints.matches(segment, chunks))
          throw changed(`its content from byte ${segment * SEGMENT_BYTES} on`);
        deliver(chunks, header.length + segment * sealedSegmentBytes, range, sink);
      }
      const segments = { start: Math.floor(segmentAt(range.start)), end: Math.ceil(segmentAt(range.end)) };
      const seal = (): Promise<void> => sealSegments(sealing, segments, take, sink, { signal, threadLimit });
      await (sink.hasReader ? seal() : reads.use(signal, seal));
    },
    destroy() {
      fingerprints.destroy();
      sealing.codec.destroy();
    },
  };
}

/** Reads the whole source. With `earlier`, that must be what the token was made from. */
export async function openUpload(
  { store, ...options }: UploadRequest,
  file: UploadFile,
  earlier?: ReadToken,
): Promise<ResumableReader> {
  const { backend, codec, lastIndex } = file;
  const sealing = { store, codec, lastIndex };
  let made: Fingerprints | undefined;
  try {
    if (!Number.isSafeInteger(file.header.length + store.size + (lastIndex + 1) * TAG_BYTES))
      throw new SnowmeltError('LIMIT_EXCEEDED', 'The size would be above 2^53 - 1.');
    const fingerprints = new Fingerprints(backend, file.hash, file.macKey, segmentCount(sealing));
    made = fingerprints;
    if (earlier && !equalOn(backend, earlier.mac, fingerprints.macOfToken(earlier.covered)))
      throw new SnowmeltError('AUTH_FAILED', "The token's MAC is wrong: the token was changed or damaged.");
    // An empty source would never be fetched from, and so its size never checked.
    await store.fetch(0, 0, options.signal);
    if (earlier && earlier.plaintextLength !== store.size) throw changed('its size');

    const take = (segment: number, chunks: readonly Uint8Array[]): void => fingerprints.record(segment, chunks);
    await sealSegments(sealing, { start: 0, end: segmentCount(sealing) }, take, {}, options);
    const digest = fingerprints.digest();
    if (earlier && !equalOn(backend, earlier.digest, digest)) throw changed('its content');

    const token = withSecrets((secrets) => {
      const fields = { plaintextLength: store.size, digest, body: file.tokenBody };
      const covered = secrets.hold(coveredBytes(file.tokenKind, fields));
      return joinBytes([covered, fingerprints.macOfToken(covered)]);
    });
    return Object.assign(readerOf(ciphertextOf(sealing, file.header.slice(), fingerprints, options.threadLimit)), {
      token,
    });
  } catch (error) {
    made?.destroy();
    codec.destroy();
    throw error;
  }
}
