import { hasTrueSize } from '#platform';
import { SnowmeltError } from '../errors.js';
import { bytesOfBlob, isBlob } from '../input/blob.js';
import { asBytes, isBytes, NO_BYTES } from '../input/bytes.js';
import { describe, invalid } from '../input/describe.js';
import { asCount } from '../input/numbers.js';
import { allocate } from '../input/output.js';
import { unlessAborted, whenAborted } from '../input/signal.js';
import { wipe } from '../secrets.js';
import { Semaphore } from './semaphore.js';
import { type SeekableSource, sourceFailed } from './source.js';

/** A File that has been changed or moved can no longer be read. */
function asChange(error: unknown): never {
  const isStale = ['NotReadableError', 'NotFoundError'].includes((error as Error | undefined)?.name as string);
  throw isStale ? sourceFailed('the file was changed or removed', { cause: error }) : error;
}

const wrongLength = (offset: number, length: number, got: number | string): SnowmeltError =>
  sourceFailed(`asked for ${length} bytes at ${offset}, it gave ${got}`);

/** What the user gave as a source: bytes, a Blob or a `SeekableSource`. Every answer is checked, and its own errors pass through. */
export class Store {
  /** A Blob's is checked by the first `fetch`, even of no bytes. Make one before you rely on it. */
  readonly size: number;
  /** All of it, if it is in the caller's memory. */
  readonly bytes: Uint8Array | undefined;
  /** Whether it is read through the source's `stream`. */
  readonly streams: boolean;
  readonly #source: SeekableSource | Blob;
  readonly #reads = new Semaphore();
  #isSizeChecked = false;
  #hasChanged = false;

  /** Nothing authenticates plaintext, so that is read by `read` alone, which never joins two versions of a file. */
  constructor(value: unknown, holds: 'ciphertext' | 'plaintext' = 'ciphertext') {
    const source = value as SeekableSource;
    this.#source = source;
    this.bytes = isBytes(value) ? asBytes('source', value) : undefined;
    if (!this.bytes && !isBlob(value) && typeof source?.read !== 'function') {
      const hint = 'For a URL pass await httpSource(url), and for a path await fileSource(path).';
      throw invalid('source', 'bytes, a Blob or { size, read }', describe(value), hint);
    }
    this.size = this.bytes?.length ?? asCount('source.size', source.size);
    const mayStream = holds === 'ciphertext' && !isBlob(value) && typeof ReadableStream !== 'undefined';
    this.streams = mayStream && typeof source.stream === 'function';
  }

  /** A view of `bytes` if the store has them. Otherwise it is memory that the caller owns, from `take` where it had to be copied. */
  async fetch(offset: number, length: number, signal: AbortSignal | undefined, take = allocate): Promise<Uint8Array> {
    if (this.bytes) return this.#checked(offset, length, this.bytes.subarray(offset, offset + length));
    if (!this.streams) return this.#reads.use(signal, () => this.#read(offset, length, signal, take));
    const [bytes, next] = [take(length), this.stream(offset, length, signal)];
    for (let [at, piece] = [0, await next()]; piece; at += piece.length, piece = await next()) bytes.set(piece, at);
    return bytes;
  }

  /** Starts the source's stream, and returns a function that gives its next piece, or nothing at its end. */
  stream(offset: number, length: number, signal: AbortSignal | undefined): () => Promise<Uint8Array | undefined> {
    const onChange = (): void => {
      this.#hasChanged = true;
    };
    const reader = (this.#source as Required<SeekableSource>).stream(offset, length, { signal, onChange }).getReader();
    const cancel = (reason: unknown): void => void reader.cancel(reason).catch(() => undefined);
    const stopListening = whenAborted(signal, cancel);
    reader.closed.then(stopListening, stopListening);
    let arrived = 0;
    return async () => {
      const { done, value } = await unlessAborted(signal, () => reader.read());
      const piece = isBytes(value) ? asBytes("The source's answer", value) : undefined;
      arrived += piece?.length ?? 0;
      if (done ? arrived === length : piece && arrived <= length) return piece;
      const error = wrongLength(offset, length, done || piece ? arrived : describe(value));
      cancel(error);
      throw error;
    };
  }

  /** A bad tag is no sign of damage once the source has shown another version of the file. */
  blame(error: unknown): unknown {
    if (!this.#hasChanged || !(error instanceof SnowmeltError) || error.code !== 'AUTH_FAILED') return error;
    return sourceFailed('the file changed between reads, or its servers hold different copies', { cause: error });
  }

  async #read(offset: number, length: number, signal: AbortSignal | undefined, take = allocate): Promise<Uint8Array> {
    const source = this.#source;
    if (isBlob(source)) {
      this.#isSizeChecked ||= await hasTrueSize(source).catch(asChange);
      if (!this.#isSizeChecked)
        throw sourceFailed('Node cannot read a Blob of 4 GiB or more by range. Use fileSource(path), or blob.stream()');
      const bytes = await bytesOfBlob(source.slice(offset, offset + length)).catch(asChange);
      // Nobody waits for it any more, and it may be plaintext.
      if (signal?.aborted) wipe(bytes);
      return this.#checked(offset, length, bytes);
    }
    if (length === 0) return NO_BYTES;
    const answer = await source.read(offset, length, { signal });
    const bytes = this.#checked(offset, length, answer);
    // A copy, since the source's next read may overwrite its answer.
    const copy = signal?.aborted ? NO_BYTES : take(length);
    copy.set(bytes.subarray(0, copy.length));
    source.recycle?.(answer);
    return copy;
  }

  #checked(offset: number, length: number, answer: unknown): Uint8Array {
    const bytes = isBytes(answer) ? asBytes("The source's answer", answer) : undefined;
    if (bytes?.length === length) return bytes;
    throw wrongLength(offset, length, bytes?.length ?? describe(answer));
  }
}
