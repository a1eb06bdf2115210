// A range of a store as a pipe's source, with the next request already under way.
import { Cancellation } from '../input/signal.js';
import { lease } from '../streams/budget.js';
import { BufferPool } from '../streams/buffer-pool.js';
import { type PipeOptions, pipe, type Sink, type Source, type Transcoder } from '../streams/pipe.js';
import type { Range } from './source.js';
import type { Store } from './store.js';

const MiB = 2 ** 20;

/**
 * The sizes of requests whose answers are held in memory whole. For a stream they start small, so that its first bytes
 * arrive soon, and then double.
 */
const FIRST_ANSWER_BYTES = MiB;
const MAX_ANSWER_BYTES = 4 * MiB;
const SMALL_ANSWER_BYTES = MiB / 16;
/** A last request may be longer by this factor, since tags and whole chunks make a range a little longer than its plaintext. */
const SLACK = 9 / 8;
/**
 * The unread part of a source's stream stays on the server, not in memory, so such a request can be long. Its length is
 * what the reader consumes in `LEAD_MS`, within these bounds. The upper bound is for browsers that download a response
 * even when nobody reads it.
 */
const MIN_STREAM_BYTES = 32 * MiB;
const MAX_STREAM_BYTES = 128 * MiB;
/**
 * The next request starts this long before the current one is expected to end. If it started sooner, the two would only
 * compete for a slow link.
 */
const LEAD_MS = 1000;

function byStreams(store: Store, { start, end }: Range, signal: AbortSignal): Source {
  const streams: Source[] = [];
  const startTime = Date.now();
  let [requested, used] = [start, start];
  return async () => {
    for (; ; streams.shift()) {
      const leadBytes = Math.round(((used - start) * LEAD_MS) / Math.max(1, Date.now() - startTime));
      const length = Math.min(Math.max(leadBytes, MIN_STREAM_BYTES), MAX_STREAM_BYTES, end - requested);
      if (length > 0 && streams.length < 2 && requested - used <= leadBytes) {
        streams.push(store.stream(requested, length, signal));
        requested += length;
      }
      const piece = await streams[0]?.();
      used += piece?.length ?? 0;
      if (piece || streams.length === 0) return piece;
    }
  };
}

/**
 * Reads a range with `store.fetch`. If the consumer `mayPause`, the requests are large only if the memory budget has
 * room for two answers.
 */
function byAnswers(store: Store, { start, end }: Range, mayPause: boolean, cancellation: Cancellation): Source {
  const endLease = mayPause ? lease(Math.min(end - start, 2 * MAX_ANSWER_BYTES)) : undefined;
  const mostBytes = mayPause && !endLease ? SMALL_ANSWER_BYTES : MAX_ANSWER_BYTES;
  const buffers = new BufferPool();
  let requested = start;
  let wanted = Math.min(mayPause ? FIRST_ANSWER_BYTES : mostBytes, mostBytes);
  function request(): Promise<Uint8Array> {
    const offset = requested;
    const length = end - requested > SLACK * wanted ? wanted : end - requested;
    requested += length;
    wanted = Math.min(2 * wanted, mostBytes);
    const answer = store.fetch(offset, length, cancellation.signal, buffers);
    answer.catch(() => undefined);
    return answer;
  }
  function discard(answer: Uint8Array | undefined): void {
    if (answer && !store.bytes) buffers.discard(answer);
  }
  // An empty range is requested too, which checks a Blob's size.
  let next: Promise<Uint8Array> | undefined = request();
  let current: Uint8Array | undefined;
  cancellation.onRelease(() => {
    endLease?.();
    buffers.wipe();
    discard(current);
    next?.then(discard, () => undefined);
  });
  return async () => {
    const piece = await next;
    discard(current);
    current = piece;
    next = requested < end ? request() : undefined;
    return piece;
  };
}

export function pipeRange(
  store: Store,
  range: Range,
  transcoder: Transcoder,
  sink: Sink,
  options: PipeOptions,
): Promise<void> {
  const cancellation = new Cancellation(options.signal);
  const mayPause = Boolean(sink.hasReader && !store.bytes);
  return cancellation.run(async (signal) => {
    const source = store.streams ? byStreams(store, range, signal) : byAnswers(store, range, mayPause, cancellation);
    await pipe(source, transcoder, sink, options).catch((error) => Promise.reject(store.blame(error)));
  });
}
