// An encrypted file that can be read in any order, and more than once. Its nonces are fixed, so it must never release
// the ciphertext of changed content.
import type { Backend } from '../../engine/backends.js';
import { equalOn } from '../../engine/operations/compare.js';
import { SnowmeltError } from '../../errors.js';
import { joinBytes } from '../../input/join.js';
import { Cancellation, whenAborted } from '../../input/signal.js';
import { withSecrets } from '../../secrets.js';
import type { ChunkCodec } from '../../streams/codec.js';
import type { PipeOptions } from '../../streams/pipe.js';
import { type RangeSink, readerOf, type SeekableReader, type SendRange } from '../reader.js';
import { Semaphore } from '../semaphore.js';
import { type Range, sourceFailed } from '../source.js';
import type { Store } from '../store.js';
import { Fingerprints } from './fingerprints.js';
import { SEGMENT_BYTES, sealSegments } from './segments.js';
import { coveredBytes, type Token, type TokenKind } from './token.js';

/**
 * A reader of an **encrypted** file, for uploading it in parts. Its ranges can be read in any order, and more than
 * once. With `token`, another process can produce the same bytes later and resume the upload.
 *
 * The plaintext source is not copied, so keep it unchanged until the upload has ended. A read that touches a changed
 * part of it fails with `SOURCE_FAILED`. `destroy()` wipes the keys, and leaves `token` and the source as they are.
 */
export interface ResumableReader extends SeekableReader {
  /**
   * The bytes that `resumeSeal` or `resumeEncrypt` needs to resume this upload. **Store the token before you send any
   * part**: without it, an interrupted upload must start again. It is your own copy, which `destroy()` does not wipe.
   *
   * **A token from age's `encryptSeekable` is as secret as the plaintext**, because it holds the file's key. Never put
   * it on the server, in a URL or in a log, and delete it when the upload ends. A token from `sealSeekable` has 130
   * bytes and is not secret.
   */
  readonly token: Uint8Array<ArrayBuffer>;
}

/** One file of one format, with its plaintext. The upload owns the codec, and destroys it. */
export interface UploadFile {
  readonly store: Store;
  readonly backend: Backend;
  /** All that comes before the chunks. */
  readonly header: Uint8Array;
  readonly codec: ChunkCodec;
  readonly macKey: Uint8Array;
  readonly tokenKind: TokenKind;
  readonly tokenBody: Uint8Array;
}

const changed = (where: string): SnowmeltError =>
  sourceFailed(`${where} is not what it was when the upload began. Start a new upload, and send every part again`);

/** Sends the bytes of `parts` that fall inside `range` to the sink. `parts` start at `position` in the file. */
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

/**
 * Reads the whole source once, to fingerprint it. With an `earlier` token, the source must be the one that the token
 * was made from.
 */
export function openUpload(file: UploadFile, options: PipeOptions, earlier?: Token): Promise<ResumableReader> {
  const { store, backend, codec } = file;
  const header = file.header.slice();
  const lifetime = new Cancellation();
  const chunkCount = Math.floor(Math.max(0, store.size - (codec.holdsLast ? 1 : 0)) / codec.chunkBytes) + 1;
  const size = header.length + store.size + chunkCount * codec.growth;
  const sealedSegmentBytes = SEGMENT_BYTES + (SEGMENT_BYTES / codec.chunkBytes) * codec.growth;
  const segmentAt = (offset: number): number => Math.max(0, offset - header.length) / sealedSegmentBytes;
  const segmentCount = Math.ceil(segmentAt(size));
  whenAborted(lifetime.signal, codec.destroy);

  return lifetime.run(async () => {
    if (!Number.isSafeInteger(size))
      throw new SnowmeltError('LIMIT_EXCEEDED', 'The encrypted size would be above 2^53 - 1 bytes.');
    const fingerprints = new Fingerprints(backend, file.tokenKind.hash, file.macKey, segmentCount);
    whenAborted(lifetime.signal, () => fingerprints.destroy());
    if (earlier && !equalOn(backend, earlier.mac, fingerprints.macOfToken(earlier.covered)))
      throw new SnowmeltError('AUTH_FAILED', "The token's MAC is wrong: the token was changed or damaged.");
    // A Blob's size can be trusted only after a fetch has checked it.
    await store.fetch(0, 0, options.signal);
    if (earlier && earlier.plaintextLength !== store.size) throw changed('its size');

    await sealSegments(file, { start: 0, end: segmentCount, reachesEnd: true }, fingerprints.record, options);
    const digest = fingerprints.digest();
    if (earlier && !equalOn(backend, earlier.digest, digest)) throw changed('its content');
    const token = withSecrets((secrets) => {
      const covered = secrets.hold(coveredBytes(file.tokenKind, store.size, digest, file.tokenBody));
      return joinBytes([covered, fingerprints.macOfToken(covered)]);
    });

    // A read that waits for its permit holds no segment in memory. A stream takes no permit, since it may be left
    // unread and never release it.
    const reads = new Semaphore();
    const { threadLimit } = options;
    const send: SendRange = async (range, sink, signal) => {
      deliver([header], 0, range, sink);
      function take(segment: number, chunks: readonly Uint8Array[]): void {
        if (!fingerprints.matches(segment, chunks))
          throw changed(`its content from byte ${segment * SEGMENT_BYTES} on`);
        deliver(chunks, header.length + segment * sealedSegmentBytes, range, sink);
      }
      const [start, end] = [Math.floor(segmentAt(range.start)), Math.ceil(segmentAt(range.end))];
      const seal = (): Promise<void> =>
        sealSegments(file, { start, end, reachesEnd: end === segmentCount }, take, { signal, threadLimit }, sink);
      if (end > 0) await (sink.hasReader ? seal() : reads.use(signal, seal));
    };
    return Object.assign(readerOf(size, send, lifetime), { token });
  });
}
