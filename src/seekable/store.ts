import { hasTrueSize } from '#platform';
import { SnowmeltError } from '../errors.js';
import { bytesOfBlob, isBlob } from '../input/blob.js';
import { asBytes, isBytes, NO_BYTES } from '../input/bytes.js';
import { describe, invalid } from '../input/describe.js';
import { asCount } from '../input/numbers.js';
import { allocate } from '../input/output.js';
import { Cancellation } from '../input/signal.js';
import { wipe } from '../secrets.js';
import type { Source } from '../streams/pipe.js';
import { readUntil } from '../streams/reading.js';
import { Semaphore } from './semaphore.js';
import { type SeekableSource, sourceFailed } from './source.js';

/** A File that has been changed or moved can no longer be read. */
function asChange(error: unknown): never {
  const isStale = ['NotReadableError', 'NotFoundError'].includes((error as Error | undefined)?.name as string);
  throw isStale ? sourceFailed('the file was changed or removed', { cause: error }) : error;
}

function sourceOfBlob(blob: Blob): SeekableSource {
  let isReadable: boolean | undefined;
  async function read(offset: number, length: number): Promise<Uint8Array> {
    isReadable ??= await hasTrueSize(blob);
    if (isReadable) return bytesOfBlob(blob.slice(offset, offset + length));
    throw sourceFailed('Node cannot read a Blob of 4 GiB or more by range. Use fileSource(path), or blob.stream()');
  }
  return { size: blob.size, read: (offset, length) => read(offset, length).catch(asChange), recycle: wipe };
}

const wrongLength = (offset: number, length: number, got: number | string): SnowmeltError =>
  sourceFailed(`it was asked for ${length} bytes at offset ${offset}, but gave ${got}`);

function checked(offset: number, length: number, answer: unknown): Uint8Array {
  const bytes = isBytes(answer) ? asBytes("The source's answer", answer) : undefined;
  if (bytes?.length === length) return bytes;
  throw wrongLength(offset, length, bytes?.length ?? describe(answer));
}

/** What the user gave as a source: bytes, a Blob or a `SeekableSource`. Every answer is checked, and its own errors pass through. */
export class Store {
  readonly size: number;
  /** The whole content, if the source is bytes in the caller's memory. */
  readonly bytes: Uint8Array | undefined;
  /** Whether it is read through the source's `stream`. */
  readonly streams: boolean;
  readonly #source: SeekableSource;
  readonly #isBlob: boolean;
  readonly #reads = new Semaphore();
  #hasChanged = false;

  /**
   * A plaintext source is read only through `read`, which never joins two versions of a file. Nothing authenticates
   * plaintext, so such a mix would go unnoticed.
   */
  constructor(value: unknown, holds: 'ciphertext' | 'plaintext' = 'ciphertext') {
    this.#isBlob = isBlob(value);
    this.#source = isBlob(value) ? sourceOfBlob(value) : (value as SeekableSource);
    this.bytes = isBytes(value) ? asBytes('source', value) : undefined;
    if (!this.bytes && typeof this.#source?.read !== 'function') {
      const hint = 'For a URL pass await httpSource(url), and for a path await fileSource(path).';
      throw invalid('source', 'bytes, a Blob or { size, read }', describe(value), hint);
    }
    this.size = this.bytes?.length ?? asCount('source.size', this.#source.size);
    const hasStream = holds === 'ciphertext' && typeof this.#source.stream === 'function';
    this.streams = hasStream && typeof ReadableStream !== 'undefined';
  }

  /**
   * Returns a view of `bytes` if the source is in memory. Otherwise it returns an array that the caller owns, which may
   * come from `buffers`.
   */
  async fetch(offset: number, length: number, signal?: AbortSignal, buffers = { allocate }): Promise<Uint8Array> {
    if (length === 0 && !this.#isBlob) return NO_BYTES;
    if (this.bytes) return checked(offset, length, this.bytes.subarray(offset, offset + length));
    if (this.streams) {
      return new Cancellation(signal).run(async (own) => {
        const bytes = buffers.allocate(length);
        const next = this.stream(offset, length, own);
        for (let [at, piece] = [0, await next()]; piece; at += piece.length, piece = await next()) bytes.set(piece, at);
        return bytes;
      });
    }
    let result: Uint8Array = NO_BYTES;
    try {
      await this.#reads.use(signal, async () => {
        const answer = checked(offset, length, await this.#source.read(offset, length, { signal }));
        if (!signal?.aborted) result = this.#isBlob ? answer : buffers.allocate(length);
        if (result === answer) return;
        // The source may use its own array again.
        result.set(answer.subarray(0, result.length));
        this.#source.recycle?.(answer);
      });
      return result;
    } catch (error) {
      // The signal can fire after the answer has come, and before it is returned.
      wipe(result);
      throw error;
    }
  }

  /** Starts the source's stream. After a failure, the caller fires the signal, which cancels that stream. */
  stream(offset: number, length: number, signal: AbortSignal): Source {
    const options = { signal, onChange: () => (this.#hasChanged = true) };
    const read = readUntil(signal, (this.#source as Required<SeekableSource>).stream(offset, length, options));
    // A stream may fetch nothing until it is read.
    const first = [read()];
    first[0].catch(() => undefined);
    let arrived = 0;
    return async () => {
      const { done, value } = await (first.pop() ?? read());
      const piece = isBytes(value) ? asBytes("The source's answer", value) : undefined;
      arrived += piece?.length ?? 0;
      if (done ? arrived === length : piece && arrived <= length) return piece;
      throw wrongLength(offset, length, done || piece ? arrived : describe(value));
    };
  }

  /**
   * Turns `AUTH_FAILED` into `SOURCE_FAILED` if the source has reported another version of the file. A bad tag does not
   * prove damage then.
   */
  blame(error: unknown): unknown {
    if (!this.#hasChanged || !(error instanceof SnowmeltError) || error.code !== 'AUTH_FAILED') return error;
    return sourceFailed('the file changed between reads, or its servers hold different copies', { cause: error });
  }
}
