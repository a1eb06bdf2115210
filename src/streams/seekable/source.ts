import { hasTrueSize } from '#platform';
import { SnowmeltError, type SnowmeltErrorOptions } from '../../errors.js';
import { bytesOfBlob, isBlob } from '../../input/blob.js';
import { asBytes, type Bytes, isBytes, NO_BYTES } from '../../input/bytes.js';
import { describe, invalid } from '../../input/describe.js';
import { asCount } from '../../input/numbers.js';
import { asOptions } from '../../input/options.js';
import { allocate } from '../../input/output.js';
import { asSignal, type SignalOptions, unlessAborted } from '../../input/signal.js';
import { wipe } from '../../secrets.js';

/** Stored bytes that can be read anywhere. Several reads may be under way at once. */
export interface SeekableSource {
  readonly size: number;
  /** Resolves to exactly `length` bytes. It may ignore the signal. */
  read(offset: number, length: number, options?: SignalOptions): Promise<Uint8Array>;
}

/** From `start` up to, and not including, `end`. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

/** Gets the pieces of a range in order, each with its offset in the file. It gives a promise to wait for while it is full. */
export type TakePiece = (piece: Uint8Array, offset: number) => Promise<void> | undefined;

/** What `httpSource` offers beyond `read`, for callers that authenticate what they get. */
export interface Download {
  /**
   * Hands a range over as it arrives, from whichever version of the file the server has.
   * It hangs up and resolves early if `take` keeps it waiting for long.
   */
  pour(range: Range, signal: AbortSignal | undefined, take: TakePiece): Promise<void>;
  /** Whether an answer has had another ETag or date than the first. */
  hasChanged(): boolean;
}

/** By the source's `read`, so that a wrapper with a `read` of its own is never bypassed. */
export const downloads = /* @__PURE__ */ new WeakMap<object, Download>();

/** The `read` of each source of ours that answers in new memory. */
export const freshReads = /* @__PURE__ */ new WeakSet<object>();

/** A source whose every answer is checked. An error of its own passes through unchanged. */
export interface Store {
  /** A Blob's is checked by the first `fetch`, even of no bytes. Make one before you rely on it. */
  readonly size: number;
  /** All of it, if it is in the caller's memory. */
  readonly bytes: Uint8Array | undefined;
  readonly download: Download | undefined;
  /** Whether its next read may overwrite its last answer, as a user's own source may. */
  readonly mayReuseMemory: boolean;
  /** Whether each answer is new memory that nobody else holds. */
  readonly answersAreOurs: boolean;
  fetch(offset: number, length: number, signal: AbortSignal | undefined): Promise<Uint8Array>;
}

export function sourceFailed(cause: string, options?: SnowmeltErrorOptions): SnowmeltError {
  return new SnowmeltError('SOURCE_FAILED', `The source cannot be read: ${cause}.`, options);
}

export const answerShrank = (): SnowmeltError => sourceFailed('its answer shrank while it was in use');

/** A bad tag is no sign of damage once the server has shown another version of the file. */
export function blameChange(store: Store, error: unknown): unknown {
  const isBadTag = error instanceof SnowmeltError && error.code === 'AUTH_FAILED';
  if (!isBadTag || !store.download?.hasChanged()) return error;
  return sourceFailed('the file changed between reads, or its servers hold different copies', { cause: error });
}

/** A File that has been changed or moved can no longer be read. */
function asChange(error: unknown): never {
  const isStale = ['NotReadableError', 'NotFoundError'].includes((error as Error | undefined)?.name as string);
  throw isStale ? sourceFailed('the file was changed or removed', { cause: error }) : error;
}

async function checkSizeOf(blob: Blob): Promise<void> {
  if (await hasTrueSize(blob).catch(asChange)) return;
  throw sourceFailed('Node cannot read a Blob of 4 GiB or more by range. Use fileSource(path), or blob.stream()');
}

function asSource(value: unknown): SeekableSource {
  if (isBytes(value)) {
    return {
      size: asBytes('source', value).length,
      read: async (offset, length) => asBytes('source', value as Bytes).subarray(offset, offset + length),
    };
  }
  if (isBlob(value)) {
    return {
      size: value.size,
      read: (offset, length) => bytesOfBlob(value.slice(offset, offset + length)).catch(asChange),
    };
  }
  if (typeof (value as Partial<SeekableSource> | undefined)?.read === 'function') return value as SeekableSource;
  const hint = 'For a URL pass await httpSource(url), and for a path await fileSource(path).';
  throw invalid('source', 'bytes, a Blob or { size, read }', describe(value), hint);
}

export function asStore(value: unknown): Store {
  const source = asSource(value);
  const answersAreOurs = isBlob(value) || freshReads.has(source.read);
  let uncheckedBlob = isBlob(value) ? value : undefined;
  async function read(offset: number, length: number, signal: AbortSignal | undefined): Promise<Uint8Array> {
    if (uncheckedBlob) await checkSizeOf(uncheckedBlob);
    uncheckedBlob = undefined;
    if (length === 0) return NO_BYTES;
    const [download, range] = [downloads.get(source.read), { start: offset, end: offset + length }];
    if (download) return gather(range, (take) => download.pour(range, signal, take));
    const answer = await source.read(offset, length, { signal });
    if (!answersAreOurs || !signal?.aborted) return answer;
    // Nobody waits for it any more, and it may be plaintext.
    wipe(answer);
    throw signal.reason;
  }
  return {
    size: asCount('source.size', source.size),
    bytes: isBytes(value) ? asBytes('source', value) : undefined,
    mayReuseMemory: source === value && !freshReads.has(source.read) && !downloads.has(source.read),
    answersAreOurs,
    get download() {
      return downloads.get(source.read);
    },
    async fetch(offset, length, signal) {
      const answer = await unlessAborted(signal, () => read(offset, length, signal));
      const bytes = isBytes(answer) ? asBytes("The source's answer", answer) : undefined;
      if (bytes?.length === length) return bytes;
      throw sourceFailed(`asked for ${length} bytes at ${offset}, it gave ${bytes?.length ?? describe(answer)}`);
    },
  };
}

/** The pieces that `pour` hands over, as one array. */
export async function gather({ start, end }: Range, pour: (take: TakePiece) => Promise<void>): Promise<Uint8Array> {
  const bytes = allocate(end - start);
  let filled = 0;
  await pour((piece, offset) => {
    bytes.set(piece, offset - start);
    filled = offset - start + piece.length;
    return undefined;
  });
  // The array may be uncleared, so none of it goes out unwritten.
  return bytes.subarray(0, filled);
}

/** Checks the arguments of a read, and cuts its range at `size`. */
export function asRange(offset: unknown, length: unknown, size: number): Range {
  const start = Math.min(asCount('offset', offset), size);
  return { start, end: start + Math.min(asCount('length', length), size - start) };
}

export function signalIn(options: unknown): AbortSignal | undefined {
  return asSignal(asOptions(options, ['signal']).signal);
}
