import { streamClasses } from '#platform';
import { allocate } from '../input/output.js';
import { type Cancellation, whenAborted } from '../input/signal.js';
import { wipe } from '../secrets.js';
import type { Sink } from './pipe.js';

/** The writer waits while this much is unread. */
const MAX_QUEUED_BYTES = 256 * 1024;
/** Roughly what an array costs beyond its bytes, so that tiny chunks cannot pile up. */
const CHUNK_OVERHEAD_BYTES = 256;

const readables = /* @__PURE__ */ new WeakSet<object>();

/** Whether this is one of snowmelt's readable streams, whose chunks belong to the reader alone. */
export const isOutlet = (stream: object): boolean => readables.has(stream);

export interface OutletOptions {
  /**
   * Called at the first read, to start the writing. The stream closes when the promise resolves, and fails when it
   * rejects.
   */
  readonly start?: () => Promise<void>;
  /** Called with the bytes so far, just before the reader gets a chunk. If it throws, the stream fails. */
  readonly onProgress?: ((bytes: number) => void) | undefined;
  /** The chunks are someone else's memory, which must never be wiped. */
  readonly isBorrowed?: boolean;
}

/**
 * A sink that is read as a ReadableStream. It keeps a queue of its own because erroring a ReadableStream
 * drops the built-in one, and with it chunks that were already authenticated.
 */
export class Outlet implements Sink {
  readonly readable: ReadableStream<Uint8Array<ArrayBuffer>>;
  readonly hasReader = true;
  readonly allocate = allocate;
  readonly #cancellation: Cancellation;
  readonly #options: OutletOptions;
  #controller!: ReadableStreamDefaultController<Uint8Array<ArrayBuffer>>;
  readonly #queue: Uint8Array<ArrayBuffer>[] = [];
  #queuedBytes = 0;
  #deliveredBytes = 0;
  #readerWaits = false;
  #hasEnded = false;
  #wakeWriter: (() => void) | undefined;
  /** How the stream ends once the queue is empty. It is set when the writing has ended. */
  #ending: 'closed' | { reason: unknown } | undefined;

  /** When `cancellation` fires, the stream fails at once. The reader's `cancel()` also fires it. */
  constructor(cancellation: Cancellation, options: OutletOptions = {}) {
    this.#cancellation = cancellation;
    this.#options = options;
    let { start } = options;
    this.readable = new (streamClasses().ReadableStream)(
      {
        start: (controller) => {
          this.#controller = controller;
        },
        pull: () => {
          this.#readerWaits = true;
          start?.().then(this.close, this.fail);
          start = undefined;
          this.#deliver();
        },
        cancel: (reason) => cancellation.cancel(reason),
      },
      { highWaterMark: 0 },
    );
    if (!options.isBorrowed) readables.add(this.readable);
    whenAborted(cancellation.signal, (reason) => {
      for (const unread of this.#queue.splice(0)) this.discard(unread);
      this.#ending = { reason };
      this.#readerWaits = true;
      this.#deliver();
    });
  }

  write(chunk: Uint8Array<ArrayBuffer>): void {
    if (this.#ending) this.discard(chunk);
    if (this.#ending || chunk.length === 0) return;
    this.#queue.push(chunk);
    this.#queuedBytes += chunk.length + CHUNK_OVERHEAD_BYTES;
    this.#deliver();
  }

  copy(bytes: Uint8Array): void {
    this.write(new Uint8Array(bytes));
  }

  discard(chunk: Uint8Array): void {
    if (!this.#options.isBorrowed) wipe(chunk);
  }

  room(): Promise<void> | undefined {
    return this.#queuedBytes < MAX_QUEUED_BYTES ? undefined : new Promise((resolve) => (this.#wakeWriter = resolve));
  }

  readonly close = (): void => {
    this.#ending ??= 'closed';
    this.#deliver();
  };

  /**
   * Fails the first read that finds the queue empty. With `atOnce`, a stream whose queue is empty fails without waiting
   * for a read.
   */
  readonly fail = (reason: unknown, atOnce = false): void => {
    this.#ending ??= { reason };
    this.#readerWaits ||= atOnce && this.#queue.length === 0 && this.#controller.desiredSize === 0;
    this.#deliver();
  };

  #deliver(): void {
    if (this.#readerWaits && this.#queue.length > 0) this.#report(this.#queue[0].length);
    const chunk = this.#readerWaits ? this.#queue.shift() : undefined;
    if (chunk) {
      this.#readerWaits = false;
      this.#queuedBytes -= chunk.length + CHUNK_OVERHEAD_BYTES;
      if (this.#queuedBytes < MAX_QUEUED_BYTES) this.#wakeWriter?.();
      this.#controller.enqueue(chunk);
    }
    const ending = this.#ending;
    if (!ending || this.#queue.length > 0 || this.#hasEnded) return;
    if (ending !== 'closed' && !this.#readerWaits) return;
    this.#hasEnded = true;
    this.#cancellation.release();
    if (ending === 'closed') this.#controller.close();
    else this.#controller.error(ending.reason);
  }

  #report(length: number): void {
    this.#deliveredBytes += length;
    try {
      this.#options.onProgress?.call(undefined, this.#deliveredBytes);
    } catch (error) {
      this.#cancellation.cancel(error);
    }
  }
}
