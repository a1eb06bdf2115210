import { streamClasses } from '#platform';
import { asBytes, asUnshrunk, type Bytes } from '../input/bytes.js';
import { type Cancellation, whenAborted } from '../input/signal.js';
import type { Source } from './pipe.js';

const used = /* @__PURE__ */ new WeakSet<object>();

/** Whether this is the writable end of one of our streams, which has been written to, closed or aborted. */
export const wasUsed = (writable: object): boolean => used.has(writable);

function lengthOf(chunk: unknown): number {
  try {
    return asBytes('chunk', chunk).length;
  } catch {
    return 0;
  }
}

/**
 * A write, close or abort that is waiting for the source's consumer. `get` returns the bytes of a write, returns
 * undefined for a close, and rejects for an abort.
 */
interface Offer {
  get(): Uint8Array | undefined | Promise<never>;
  resolve(): void;
  reject(reason: unknown): void;
}

/**
 * A WritableStream that is read as a source. `read` is called when the stream is first used. Each write resolves when
 * the source is asked for the next piece.
 */
export function inlet(
  cancellation: Cancellation,
  read: (source: Source, wasAborted: () => boolean) => Promise<void>,
): WritableStream<Bytes> {
  /** The length that each pending chunk had when it was written, keyed by its sequence number. */
  const lengths = new Map<number, number>();
  let [written, taken, isAborted] = [0, 0, false];
  /** The offer that is being processed. */
  let current: Offer | undefined;
  let wake: ((offer: Offer) => void) | undefined;
  let controller: WritableStreamDefaultController;

  /** The first call finds an offer waiting. Each later one settles the last offer, and waits for the next. */
  function source(): Promise<Uint8Array | undefined> {
    const next = new Promise<Offer>((resolve) => {
      if (wake) {
        current?.resolve();
        current = undefined;
      } else resolve(current as Offer);
      wake = resolve;
    });
    return next.then((offer) => offer.get());
  }

  function fail(reason: unknown): void {
    if (!isAborted) controller.error(reason);
    current?.reject(reason);
  }

  function offer(get: Offer['get']): Promise<void> {
    return new Promise((resolve, reject) => {
      current = { get, resolve, reject };
      if (wake) wake(current);
      else {
        used.add(writable);
        read(source, () => isAborted).then(() => current?.resolve(), fail);
      }
    });
  }

  /** An idle stream delivers its complete chunks, and then fails. A stream in the middle of a write stops at once. */
  function abort(reason: unknown): void {
    if (isAborted) return;
    isAborted = true;
    if (current) cancellation.cancel(reason);
    else offer(() => Promise.reject(reason)).catch(() => undefined);
  }

  const writable: WritableStream<Bytes> = new (streamClasses().WritableStream)<Bytes>(
    {
      start(given) {
        controller = given;
        // The `abort` below is not called until a pending write ends, and that may be waiting for the reader.
        whenAborted(given.signal, abort);
      },
      write(chunk) {
        const length = lengths.get(taken) as number;
        lengths.delete(taken++);
        return offer(() => asUnshrunk('chunk', chunk, length));
      },
      close: () => offer(() => undefined),
      abort,
    },
    {
      highWaterMark: 1,
      // The only hook that sees a chunk during `write()`, before its buffer can shrink in the queue.
      size(chunk) {
        if (!written) used.add(writable);
        lengths.set(written++, lengthOf(chunk));
        return 1;
      },
    },
  );
  whenAborted(cancellation.signal, fail);
  return writable;
}
