import { streamClasses } from '#platform';
import { asUnshrunk, type Bytes } from '../input/bytes.js';
import { describe, invalid } from '../input/describe.js';
import { asSignal, whenAborted } from '../input/signal.js';
import { pauseIfDue, runTask, type Task } from '../turns.js';
import { Outlet } from './outlet.js';

export interface StreamOptions {
  /** Fails the stream with its reason, even in the middle of a large chunk. */
  signal?: AbortSignal | undefined;
  /** Called with the input bytes so far. If it throws, the stream fails. */
  onProgress?: ((bytes: number) => void) | undefined;
}

/** Hands a chunk to the reader, who then owns its whole buffer. */
export type Emit = (chunk: Uint8Array<ArrayBuffer>) => void;

/** A task, if there is more to do than fits one turn. */
export type MoreWork = Task<void> | void;

/** One direction of a format. It may not keep `input` after `update` returns, or after its task first yields. */
export interface Transcoder {
  /** The most input for one call, where tiny chunks make the usual slice too much work. */
  readonly sliceBytes?: number | undefined;
  update(input: Uint8Array, emit: Emit): MoreWork;
  finish(emit: Emit): MoreWork;
  /** Wipes keys and buffered data. */
  destroy(): void;
}

/** A large chunk is worked off in slices, with backpressure and a look at the clock between them. */
export const SLICE_BYTES = 128 * 1024;

export function asProgressCallback(value: unknown): StreamOptions['onProgress'] {
  if (value === undefined || typeof value === 'function') return value as StreamOptions['onProgress'];
  throw invalid('onProgress', 'a function', describe(value));
}

function lengthOf(chunk: unknown): number {
  try {
    return (chunk as Bytes).byteLength;
  } catch {
    return 0;
  }
}

/** Moves chunks from a writable stream through a transcoder to a readable one. */
export class Pump {
  readonly readable: ReadableStream<Uint8Array<ArrayBuffer>>;
  readonly writable: WritableStream<Bytes>;
  readonly #transcoder: Transcoder;
  readonly #outlet: Outlet;
  readonly #emit: Emit;
  readonly #onProgress: ((bytes: number) => void) | undefined;
  /** The length that each pending chunk had when it was written, by its number. */
  readonly #writtenLengths = new Map<number, number>();
  #chunksWritten = 0;
  #chunksTaken = 0;
  #bytesTaken = 0;
  #inlet!: WritableStreamDefaultController;
  #failure: { reason: unknown } | undefined;

  /** `start` is called once the options have been checked, so that no key is copied in vain. */
  constructor(options: { signal?: unknown; onProgress?: unknown }, start: () => Transcoder) {
    const signal = asSignal(options.signal);
    this.#onProgress = asProgressCallback(options.onProgress);
    this.#outlet = new Outlet((reason) => this.#interrupt(reason));
    this.#emit = (chunk) => this.#outlet.push(chunk);
    this.#transcoder = start();
    this.readable = this.#outlet.readable;
    this.writable = this.#makeWritable();
    this.#outlet.onEnd = whenAborted(signal, (reason) => {
      this.#outlet.failNow(reason);
      this.#interrupt(reason);
    });
  }

  #makeWritable(): WritableStream<Bytes> {
    const abort = (reason: unknown): void => {
      this.#outlet.failWhenDrained(reason);
      this.#stop(reason);
    };
    return new (streamClasses().WritableStream)<Bytes>(
      {
        start: (controller) => {
          this.#inlet = controller;
          // `abort` below is not called until a pending write ends, and that may be waiting for the reader.
          whenAborted(controller.signal, abort);
        },
        write: (chunk) => this.#write(chunk),
        close: () => this.#close(),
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
  }

  async #write(chunk: unknown): Promise<void> {
    try {
      const length = this.#writtenLengths.get(this.#chunksTaken) as number;
      this.#writtenLengths.delete(this.#chunksTaken++);
      let at = 0;
      do {
        for (let wait = this.#obstacle(); wait !== undefined; wait = this.#obstacle()) await wait;
        const bytes = asUnshrunk('chunk', chunk, length);
        const end = Math.min(length, at + Math.min(SLICE_BYTES, this.#transcoder.sliceBytes ?? SLICE_BYTES));
        const task = this.#transcoder.update(end - at === bytes.length ? bytes : bytes.subarray(at, end), this.#emit);
        if (task) await runTask(task, () => this.#check());
        this.#bytesTaken += end - at;
        at = end;
        this.#onProgress?.call(undefined, this.#bytesTaken);
      } while (at < length);
    } catch (error) {
      throw this.#fail(error);
    }
  }

  #check(): void {
    if (this.#failure) throw this.#failure.reason;
  }

  /** What the next slice has to wait for, if anything. */
  #obstacle(): Promise<void> | undefined {
    this.#check();
    return this.#outlet.room() ?? pauseIfDue();
  }

  async #close(): Promise<void> {
    try {
      this.#check();
      const task = this.#transcoder.finish(this.#emit);
      if (task) await runTask(task, () => this.#check());
    } catch (error) {
      throw this.#fail(error);
    }
    this.#transcoder.destroy();
    this.#outlet.close();
  }

  #fail(reason: unknown): unknown {
    this.#outlet.failAfterQueue(reason);
    return this.#stop(reason);
  }

  #interrupt(reason: unknown): void {
    this.#inlet.error(this.#stop(reason));
  }

  /** The first reason wins. */
  #stop(reason: unknown): unknown {
    this.#failure ??= { reason };
    this.#transcoder.destroy();
    return this.#failure.reason;
  }
}
