import { streamClasses } from '#platform';
import { wipe } from '../secrets.js';

/** The writer waits while this much is unread. */
const MAX_QUEUED_BYTES = 256 * 1024;
/** Roughly what an array costs beyond its bytes, so that tiny chunks cannot pile up. */
const CHUNK_OVERHEAD_BYTES = 256;

const readables = /* @__PURE__ */ new WeakSet<object>();

/** Whether this is one of our readable streams, whose chunks are arrays that nobody else holds. */
export const isOutlet = (stream: object): boolean => readables.has(stream);

/**
 * The readable side of a stream. It keeps a queue of its own because erroring a ReadableStream
 * drops the built-in one, and with it chunks that were already authenticated.
 */
export class Outlet {
  readonly readable: ReadableStream<Uint8Array<ArrayBuffer>>;
  /** Called once the reader has had everything, or has given up. */
  onEnd: (() => void) | undefined;
  onFirstRead: (() => void) | undefined;
  /** Called with a chunk's length, just before the reader gets it. It may end the stream. */
  onDelivery: ((bytes: number) => void) | undefined;
  #controller!: ReadableStreamDefaultController<Uint8Array<ArrayBuffer>>;
  readonly #queue: Uint8Array<ArrayBuffer>[] = [];
  #queuedBytes = 0;
  #readerWaits = false;
  #wakeWriter: (() => void) | undefined;
  #state: 'open' | 'closing' | 'failing' | 'ended' = 'open';
  #failure: unknown;

  constructor(onCancel: (reason: unknown) => void) {
    this.readable = new (streamClasses().ReadableStream)(
      {
        start: (controller) => {
          this.#controller = controller;
        },
        pull: () => {
          const { onFirstRead } = this;
          this.onFirstRead = undefined;
          this.#readerWaits = true;
          onFirstRead?.();
          this.#deliver();
        },
        cancel: (reason) => {
          this.#end();
          onCancel(reason);
        },
      },
      { highWaterMark: 0 },
    );
    readables.add(this.readable);
  }

  push(chunk: Uint8Array<ArrayBuffer>): void {
    if (this.#state !== 'open') wipe(chunk);
    if (chunk.length === 0 || this.#state !== 'open') return;
    this.#queue.push(chunk);
    this.#queuedBytes += chunk.length + CHUNK_OVERHEAD_BYTES;
    this.#deliver();
  }

  /** A promise to wait for while the queue is full. It also resolves when the stream fails. */
  room(): Promise<void> | undefined {
    if (this.#queuedBytes < MAX_QUEUED_BYTES || this.#state !== 'open') return undefined;
    return new Promise((resolve) => {
      this.#wakeWriter = resolve;
    });
  }

  close(): void {
    if (this.#state === 'open') this.#state = 'closing';
    this.#deliver();
  }

  /** Fails the first read that finds the queue empty. */
  failAfterQueue(reason: unknown): void {
    if (this.#state !== 'open') return;
    this.#state = 'failing';
    this.#failure = reason;
    this.#wakeWriter?.();
    this.#deliver();
  }

  /** Does not wait for a read if nothing is left to read. */
  failWhenDrained(reason: unknown): void {
    this.failAfterQueue(reason);
    if (this.#queue.length === 0 && this.#controller.desiredSize === 0) this.failNow(this.#failure);
  }

  failNow(reason: unknown): void {
    this.#end();
    this.#controller.error(reason);
  }

  #end(): void {
    this.#state = 'ended';
    for (const unread of this.#queue.splice(0)) wipe(unread);
    this.#wakeWriter?.();
    this.onEnd?.();
  }

  #deliver(): void {
    if (this.#readerWaits && this.#queue.length > 0) this.onDelivery?.(this.#queue[0].length);
    const chunk = this.#readerWaits ? this.#queue.shift() : undefined;
    if (chunk !== undefined) {
      this.#readerWaits = false;
      this.#queuedBytes -= chunk.length + CHUNK_OVERHEAD_BYTES;
      if (this.#queuedBytes < MAX_QUEUED_BYTES) this.#wakeWriter?.();
      this.#controller.enqueue(chunk);
    }
    if (this.#queue.length > 0) return;
    if (this.#state === 'failing' && this.#readerWaits) this.failNow(this.#failure);
    if (this.#state === 'closing') {
      this.#end();
      this.#controller.close();
    }
  }
}
