import { streamClasses } from '#platform';
import { asBytes, asUnshrunk, type Bytes } from '../input/bytes.js';
import { allocate } from '../input/output.js';
import { whenAborted } from '../input/signal.js';
import type { Conversion, Sink } from './conversion.js';
import { Outlet } from './outlet.js';

function lengthOf(chunk: unknown): number {
  try {
    return asBytes('chunk', chunk).length;
  } catch {
    return 0;
  }
}

const pairs = /* @__PURE__ */ new WeakMap<object, StreamPair>();

/** Whether this is the writable end of one of our streams, which has been written to, closed or aborted. */
export const wasUsed = (writable: object): boolean => pairs.get(writable)?.wasWrittenTo ?? false;

/** The Web Streams at the two ends of a conversion, whose sink this is. */
export class StreamPair implements Sink {
  readonly outlet: Outlet;
  readonly writable: WritableStream<Bytes>;
  readonly allocate = allocate;
  readonly #conversion: Conversion;
  /** The length that each pending chunk had when it was written, by its number. */
  readonly #writtenLengths = new Map<number, number>();
  #chunksWritten = 0;
  #chunksTaken = 0;
  #inlet!: WritableStreamDefaultController;
  #isCancelled = false;
  #ending: 'closed' | 'aborted' | undefined;

  constructor(conversion: Conversion) {
    this.#conversion = conversion;
    this.outlet = new Outlet((reason) => {
      this.#isCancelled = true;
      conversion.stop(reason);
    });
    const abort = async (reason: unknown): Promise<void> => {
      this.#ending = 'aborted';
      await conversion.fail(reason);
    };
    this.writable = new (streamClasses().WritableStream)<Bytes>(
      {
        start: (controller) => {
          this.#inlet = controller;
          // `abort` below is not called until a pending write ends, and that may be waiting for the reader.
          whenAborted(controller.signal, abort);
        },
        write: (chunk) => this.#write(chunk),
        close: () => {
          this.#ending = 'closed';
          return conversion.close().then(() => this.outlet.close());
        },
        abort,
      },
      {
        highWaterMark: 1,
        // The only hook that sees a chunk during `write()`, before its buffer can shrink in the queue.
        size: (chunk) => {
          this.#writtenLengths.set(this.#chunksWritten++, lengthOf(chunk));
          return 1;
        },
      },
    );
    pairs.set(this.writable, this);
  }

  get wasWrittenTo(): boolean {
    return this.#chunksWritten > 0 || this.#ending !== undefined;
  }

  get isUnused(): boolean {
    return !this.wasWrittenTo && !this.#isCancelled && !this.writable.locked && !this.outlet.readable.locked;
  }

  /** For good. */
  lock(): void {
    this.writable.getWriter();
    this.outlet.readable.getReader();
  }

  emit(bytes: Uint8Array<ArrayBuffer>): void {
    this.outlet.push(bytes);
  }

  room(): Promise<void> | undefined {
    return this.outlet.room();
  }

  fail(reason: unknown): void {
    if (this.#ending === 'aborted') {
      this.outlet.failWhenDrained(reason);
    } else {
      this.outlet.failAfterQueue(reason);
      this.#inlet.error(reason);
    }
  }

  #write(chunk: unknown): Promise<void> {
    const length = this.#writtenLengths.get(this.#chunksTaken) as number;
    this.#writtenLengths.delete(this.#chunksTaken++);
    return this.#conversion.write(length, () => asUnshrunk('chunk', chunk, length));
  }
}
