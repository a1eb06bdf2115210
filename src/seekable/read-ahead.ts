// A range of a store as a pipe's source, with the next request already under way.
import { Cancellation } from '../input/signal.js';
import { lease } from '../streams/budget.js';
import { BufferPool } from '../streams/buffer-pool.js';
import { SLICE_BYTES } from '../streams/input.js';
import { type PipeOptions, pipe, type Sink, type Transcoder } from '../streams/pipe.js';
import type { Range } from './source.js';
import type { Store } from './store.js';

const MiB = 2 ** 20;

/** For requests that are taken into memory whole. A stream's start small, so that its first bytes come soon, and double. */
const FIRST_ANSWER_BYTES = MiB;
const MAX_ANSWER_BYTES = 4 * MiB;
/**
 * A source's stream waits at the server, not in memory, so it can be long: what the reader uses in `LEAD_MS`, within
 * these bounds. The upper one is for the browsers that read a response whether or not it is wanted.
 */
const MIN_STREAM_BYTES = 32 * MiB;
const MAX_STREAM_BYTES = 128 * MiB;
/** The next request starts this long before the last would end. Any sooner, they would only share a slow link. */
const LEAD_MS = 1000;

interface Request {
  /** Its next piece, which was asked for already. Nothing at its end. */
  piece: Promise<Uint8Array | undefined>;
  next?(): Promise<Uint8Array | undefined>;
}

/** Pipes a range of `store`, which starts at a chunk of `chunkBytes`. */
export async function pipeRange(
  { store, chunkBytes, start, end }: Range & { store: Store; chunkBytes: number },
  transcoder: Transcoder,
  sink: Sink,
  options: PipeOptions,
): Promise<void> {
  const [cancellation, buffers, startTime] = [new Cancellation(options.signal), new BufferPool(), Date.now()];
  // A stream may be left unread for long, so it takes large answers only while the budget has room for two.
  const mayPause = sink.isWebStream && !store.streams && !store.bytes;
  const endLease = mayPause ? lease(Math.min(end - start, 2 * MAX_ANSWER_BYTES)) : undefined;
  const mostBytes = mayPause && !endLease ? SLICE_BYTES : MAX_ANSWER_BYTES;
  const requests: Request[] = [];
  let [requested, used, answerBytes] = [start, start, mayPause ? FIRST_ANSWER_BYTES : mostBytes];

  const leadBytes = (): number => Math.round(((used - start) * LEAD_MS) / Math.max(1, Date.now() - startTime));

  function request(): void {
    const { signal } = cancellation;
    // One chunk more, since a range of that length seldom starts where a chunk does.
    const wanted = store.streams
      ? Math.min(Math.max(leadBytes(), MIN_STREAM_BYTES), MAX_STREAM_BYTES)
      : chunkBytes * (Math.floor(Math.min(answerBytes, mostBytes) / chunkBytes) + 1);
    const length = Math.min(wanted, end - requested);
    const next = store.streams ? store.stream(requested, length, signal) : undefined;
    const piece = next?.() ?? store.fetch(requested, length, signal, (count) => buffers.take(count));
    piece.catch(() => undefined);
    requests.push(next ? { piece, next } : { piece });
    requested += length;
    answerBytes *= 2;
  }

  /** An answer that was copied or read from a Blob is ours, and may be plaintext. */
  function giveBack({ piece }: Request): void {
    if (store.streams || store.bytes) return;
    piece.then((bytes) => bytes && buffers.giveBack(bytes)).catch(() => undefined);
  }

  let hasGiven = false;
  async function source(): Promise<Uint8Array | undefined> {
    for (;;) {
      if (requests.length === 0 && requested < end) request();
      const [current] = requests;
      if (current === undefined) return undefined;
      const piece = await (hasGiven ? current.next?.() : current.piece);
      hasGiven = piece !== undefined;
      if (piece) {
        used += piece.length;
        if (requests.length === 1 && requested < end && requested - used <= leadBytes()) request();
        return piece;
      }
      giveBack(current);
      requests.shift();
    }
  }

  try {
    if (start < end) request();
    await pipe(source, transcoder, sink, options);
  } catch (error) {
    cancellation.cancel(error);
    throw store.blame(error);
  } finally {
    cancellation.release();
    endLease?.();
    buffers.wipe();
    for (const unused of requests) giveBack(unused);
  }
}
