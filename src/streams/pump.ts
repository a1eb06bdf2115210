import { streamClasses } from '#platform';
import { asBytes, asUnshrunk, type Bytes } from '../input/bytes.js';
import { allocate } from '../input/output.js';
import { asSignal, whenAborted } from '../input/signal.js';
import { Conversion } from './conversion.js';
import { asProgressCallback } from './options.js';
import { Outlet } from './outlet.js';
import type { Transcoder } from './transcoder.js';

/** By its writable side, each pump that nothing has been written to. */
const unused = /* @__PURE__ */ new WeakMap<object, { readable: object; conversion: Conversion }>();

/** The conversion inside one of our own streams, for a caller that has locked both sides and will drive it alone. */
export function takeConversion(readable: object, writable: object): Conversion | undefined {
  const found = unused.get(writable);
  unused.delete(writable);
  return found?.readable === readable ? found.conversion : undefined;
}

function lengthOf(chunk: unknown): number {
  try {
    return asBytes('chunk', chunk).length;
  } catch {
    return 0;
  }
}

/** A conversion as a pair of Web Streams. */
export class Pump {
  readonly readable: ReadableStream<Uint8Array<ArrayBuffer>>;
  readonly writable: WritableStream<Bytes>;
  readonly #conversion: Conversion;
  readonly #outlet: Outlet;
  /** The length that each pending chunk had when it was written, by its number. */
  readonly #writtenLengths = new Map<number, number>();
  #chunksWritten = 0;
  #chunksTaken = 0;
  #inlet!: WritableStreamDefaultController;
  #isAborted = false;

  /** `start` is called once the options have been checked, so that no key is copied in vain. */
  constructor(options: { signal?: unknown; onProgress?: unknown }, start: () => Transcoder) {
    const signal = asSignal(options.signal);
    const onProgress = asProgressCallback(options.onProgress);
    const outlet = new Outlet((reason) => this.#conversion.stop(reason));
    this.#outlet = outlet;
    this.#conversion = new Conversion(
      {
        allocate,
        emit: (bytes) => outlet.push(bytes),
        room: () => outlet.room(),
        fail: (reason) => this.#fail(reason),
      },
      { onProgress },
      start,
    );
    this.readable = outlet.readable;
    this.writable = this.#makeWritable();
    unused.set(this.writable, { readable: this.readable, conversion: this.#conversion });
    outlet.onEnd = whenAborted(signal, (reason) => {
      outlet.failNow(reason);
      this.#conversion.stop(reason);
    });
  }

  #makeWritable(): WritableStream<Bytes> {
    const abort = async (reason: unknown): Promise<void> => {
      this.#isAborted = true;
      await this.#conversion.fail(reason);
    };
    return new (streamClasses().WritableStream)<Bytes>(
      {
        start: (controller) => {
          this.#inlet = controller;
          // `abort` below is not called until a pending write ends, and that may be waiting for the reader.
          whenAborted(controller.signal, abort);
        },
        write: (chunk) => this.#write(chunk),
        close: () => {
          unused.delete(this.writable);
          return this.#conversion.close().then(() => this.#outlet.close());
        },
        abort,
      },
      {
        highWaterMark: 1,
        // The only hook that sees a chunk during `write()`, before its buffer can shrink in the queue.
        size: (chunk) => {
          if (this.#chunksWritten === 0) unused.delete(this.writable);
          this.#writtenLengths.set(this.#chunksWritten++, lengthOf(chunk));
          return 1;
        },
      },
    );
  }

  #write(chunk: unknown): Promise<void> {
    const length = this.#writtenLengths.get(this.#chunksTaken) as number;
    this.#writtenLengths.delete(this.#chunksTaken++);
    return this.#conversion.write(length, () => asUnshrunk('chunk', chunk, length));
  }

  #fail(reason: unknown): void {
    if (this.#isAborted) {
      this.#outlet.failWhenDrained(reason);
    } else {
      this.#outlet.failAfterQueue(reason);
      this.#inlet.error(reason);
    }
  }
}
