// A range of a store as a pipe's source, with the next request already under way.
import { Cancellation } from '../input/signal.js';
import { lease } from '../streams/budget.js';
import { BufferPool } from '../streams/buffer-pool.js';
import { type PipeOptions, pipe, type Sink, type Source, type Transcoder } from '../streams/pipe.js';
import type { Range } from './source.js';
import type { Store } from './store.js';

const MiB = 2 ** 20;

/** For requests that are taken into memory whole. For a stream they start small, so that its first bytes come soon, and then double. */
const FIRST_ANSWER_BYTES = MiB;
const MAX_ANSWER_BYTES = 4 * MiB;
const SMALL_ANSWER_BYTES = 64 * 1024;
/**
 * A source's stream waits at the server, not in memory, so it can be long: what the reader uses in `LEAD_MS`, within
 * these bounds. The upper one is for the browsers that read a response whether or not it is wanted.
 */
const MIN_STREAM_BYTES = 32 * MiB;
const MAX_STREAM_BYTES = 128 * MiB;
/** The next request starts this long before the last would end. Any sooner, they would only share a slow link. */
const LEAD_MS = 1000;

/** Pipes a range of `store`, which starts at a chunk of `chunkBytes`. */
export async function pipeRange(
  { store, chunkBytes, start, end }: Range & { store: Store; chunkBytes: number },
  run: Transcoder['run'],
  sink: Sink,
  options: PipeOptions,
): Promise<void> {
  const cancellation = new Cancellation(options.signal);
  const [{ signal }, buffers, startTime] = [cancellation, new BufferPool(), Date.now()];
  // A stream may be left unread for long, so it takes large answers only while the budget has room for two.
  const mayPause = sink.hasReader && !store.streams && !store.bytes;
  const endLease = mayPause ? lease(Math.min(end - start, 2 * MAX_ANSWER_BYTES)) : undefined;
  const mostBytes = mayPause && !endLease ? SMALL_ANSWER_BYTES : MAX_ANSWER_BYTES;
  /** The buffers of the answers that have come, which may be plaintext. */
  const answers: Uint8Array<ArrayBuffer>[] = [];
  let [requested, used, answerBytes] = [start, start, mayPause ? FIRST_ANSWER_BYTES : mostBytes];

  const leadBytes = (): number => Math.round(((used - start) * LEAD_MS) / Math.max(1, Date.now() - startTime));
  const take = (length: number): Uint8Array<ArrayBuffer> => answers[answers.push(buffers.take(length)) - 1];

  /** Starts the next request, and returns its pieces. */
  function request(): Source | undefined {
    // One chunk more, since a range of that length seldom starts where a chunk does.
    const wanted = store.streams
      ? Math.min(Math.max(leadBytes(), MIN_STREAM_BYTES), MAX_STREAM_BYTES)
      : chunkBytes * (Math.floor(Math.min(answerBytes, mostBytes) / chunkBytes) + 1);
    const [offset, length] = [requested, Math.min(wanted, end - requested)];
    if (length === 0) return undefined;
    requested += length;
    answerBytes *= 2;
    const rest = store.streams ? store.stream(offset, length, signal) : undefined;
    const first = [rest?.() ?? store.fetch(offset, length, signal, take)];
    first[0].catch(() => undefined);
    return async () => first.pop() ?? rest?.();
  }

  let [current, next] = [] as (Source | undefined)[];
  async function source(): Promise<Uint8Array | undefined> {
    for (; current; [current, next] = [next, undefined]) {
      const piece = await current();
      used += piece?.length ?? 0;
      if (requested - used <= leadBytes()) next ??= request();
      if (piece) return piece;
      if (answers.length > 0) buffers.giveBack(answers.shift() as Uint8Array);
    }
    return undefined;
  }

  try {
    current = request();
    await pipe(source, { run, destroy() {} }, sink, options);
  } catch (error) {
    cancellation.cancel(error);
    throw store.blame(error);
  } finally {
    cancellation.release();
    endLease?.();
    buffers.wipe();
    for (const answer of answers.splice(0)) buffers.giveBack(answer);
  }
}
