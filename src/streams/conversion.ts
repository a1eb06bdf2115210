import { threads } from '../engine/threads/count.js';
import { wipe } from '../secrets.js';
import { Halt, pauseIfDue, runTask } from '../turns.js';
import type { ChunkTranscoder } from './chunk-transcoder.js';
import { RunQueue } from './run-queue.js';
import { type Output, SLICE_BYTES, type Transcoder } from './transcoder.js';

/** The far end of a conversion: a readable stream, an array or a file. */
export interface Sink extends Pick<Output, 'allocate' | 'emit'> {
  /** For a sink that uses its memory again. Otherwise the bytes are wiped. */
  discard?(bytes: Uint8Array): void;
  /** A promise to wait for while it is full. */
  room?(): Promise<void> | undefined;
  /** Called once if the conversion fails, after the last bytes that were good. */
  fail?(reason: unknown): void;
}

export interface ConversionOptions {
  readonly onProgress?: ((bytes: number) => void) | undefined;
  /** The setting of the moment, by default. */
  readonly threadLimit?: number;
}

/**
 * Drives one transcoder from its first byte to its last, for streams, seekable readers, in-memory calls and files
 * alike. It keeps the order of bytes and errors, waits for the sink and the threads, and shares the event loop.
 * Call one method at a time, but for `fail` and `stop`.
 */
export class Conversion {
  /** Must be set before the first write. */
  sink!: Sink;
  readonly #transcoder: Transcoder;
  readonly #output: Output;
  readonly #onProgress: ((bytes: number) => void) | undefined;
  readonly #halt = new Halt();
  #bytesTaken = 0;
  #hasEnded = false;

  /** `start` is called last, so that no key is copied in vain. */
  constructor({ onProgress, threadLimit = threads() }: ConversionOptions, start: () => Transcoder) {
    this.#onProgress = onProgress;
    this.#output = {
      allocate: (length) => this.sink.allocate(length),
      emit: (bytes) => this.sink.emit(bytes),
      discard: (bytes) => (this.sink.discard ? this.sink.discard(bytes) : wipe(bytes)),
      runs: new RunQueue(threadLimit, (reason) => this.stop(reason)),
    };
    this.#transcoder = start();
  }

  /** With `runs`, for a caller that converts some of the chunks by itself. */
  get body(): ChunkTranscoder | undefined {
    return this.#transcoder.body;
  }

  get runs(): RunQueue {
    return this.#output.runs;
  }

  /** Whether its chunks can go to other threads by now. */
  get usesThreads(): boolean {
    return !this.#hasEnded && Boolean(this.#transcoder.body?.placesFor(this.#output).length);
  }

  /** Takes `length` bytes, and keeps none of that memory. `view` gives them anew after each wait, or throws. */
  async write(length: number, view: () => Uint8Array): Promise<void> {
    try {
      let at = 0;
      do {
        for (let wait = this.#obstacle(); wait; wait = this.#obstacle()) await this.#halt.until(wait);
        const bytes = view();
        const end = Math.min(length, at + (this.#transcoder.body?.sliceBytes ?? SLICE_BYTES));
        const task = this.#transcoder.update(bytes.subarray(at, end), this.#output, end < length);
        if (task) await runTask(task, this.#halt);
        this.report(end - at);
        at = end;
      } while (at < length);
    } catch (error) {
      throw await this.fail(error);
    }
  }

  /** Resolves once there is room for another run. */
  async whenReady(): Promise<void> {
    for (let wait = this.#obstacle(); wait; wait = this.#obstacle()) await this.#halt.until(wait);
  }

  /** Resolves once all that was written has reached the sink, and the sink wants more. */
  async whenWanted(): Promise<void> {
    await this.#output.runs.drain();
    await this.whenReady();
  }

  /** Resolves once every run has succeeded and the sink has had everything. With `isWhole`, the last chunk follows. */
  async close(isWhole = true): Promise<void> {
    try {
      await this.#output.runs.drain();
      for (let wait = pauseIfDue(); wait; wait = pauseIfDue()) await this.#halt.until(wait);
      this.#halt.check();
      const task = isWhole ? this.#transcoder.finish(this.#output) : undefined;
      if (task) await runTask(task, this.#halt);
      this.#halt.check();
    } catch (error) {
      throw await this.fail(error);
    }
    this.#hasEnded = true;
    this.#transcoder.destroy();
  }

  /** Waits for a source, but not past a failure. */
  unlessStopped<Result>(promise: Promise<Result>): Promise<Result> {
    return this.#halt.until(promise);
  }

  /** Takes no more input, and fails once the chunks that were complete have gone out. Gives the first reason. */
  async fail(reason: unknown): Promise<unknown> {
    const first = this.#halt.stop(reason);
    if (this.#output.runs.length > 0) await this.#output.runs.drain();
    return this.stop(first);
  }

  /** Fails at once, and wipes the keys. Returns the first reason. */
  stop(reason: unknown): unknown {
    const first = this.#halt.stop(reason);
    if (this.#hasEnded) return first;
    this.#hasEnded = true;
    this.#output.runs.stop();
    this.#transcoder.destroy();
    this.sink?.fail?.(reason);
    return first;
  }

  /** Counts input as taken. */
  report(bytes: number): void {
    this.#bytesTaken += bytes;
    this.#onProgress?.call(undefined, this.#bytesTaken);
  }

  /** What the next slice has to wait for, if anything. */
  #obstacle(): Promise<void> | undefined {
    this.#halt.check();
    return this.sink.room?.() ?? this.#output.runs.room() ?? pauseIfDue();
  }
}
