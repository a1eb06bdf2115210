import { type Executor, INLINE, type RunResult } from '../engine/threads/executor.js';
import type { Task } from '../turns.js';
import { lease } from './budget.js';
import type { BufferPool } from './buffer-pool.js';
import type { CutRun } from './chunker.js';
import type { ChunkCodec } from './codec.js';
import type { Sink } from './pipe.js';

/** A run on its way through an executor. */
interface Job {
  readonly run: CutRun;
  /** The sink's memory for its output, once that has been asked for. */
  output?: Uint8Array<ArrayBuffer>;
  /** Resolves when `outcome` is set. */
  done?: Promise<unknown> | undefined;
  outcome?: RunResult | { readonly error: unknown };
}

/** Converts the runs of one stream on its executor, and writes their results to the sink in order. */
export class OrderedPool {
  executor: Executor = INLINE;
  readonly #codec: ChunkCodec;
  readonly #sink: Sink;
  readonly #buffers: BufferPool;
  readonly #jobs: Job[] = [];
  #endLease: (() => void) | undefined;

  /** Each run's input buffer is returned to `buffers` after use. */
  constructor(codec: ChunkCodec, sink: Sink, buffers: BufferPool) {
    this.#codec = codec;
    this.#sink = sink;
    this.#buffers = buffers;
  }

  /** Resolves when `deliver` has more to do. It is undefined if no run is in flight. */
  get nextResult(): Promise<unknown> | undefined {
    return this.#jobs[0]?.done;
  }

  /**
   * Switches to this executor if the shared budget has room for its inputs and outputs. Otherwise the work stays on the
   * calling thread.
   */
  use(executor: Executor): void {
    this.#endLease = lease(2 * executor.runBytes * (executor.depth + 1));
    if (this.#endLease) this.executor = executor;
  }

  add(runs: readonly CutRun[]): void {
    const { key } = this.#codec;
    if (key && this.executor !== INLINE) {
      for (const run of runs) {
        const job: Job = { run };
        const allocate = (): Uint8Array<ArrayBuffer> => (job.output ??= this.#sink.allocate(this.#outputBytes(run)));
        this.#jobs.push(job);
        job.done = this.executor.run(key.runKey, run, allocate)?.then(
          (result) => (job.outcome = result),
          (error) => (job.outcome = { error }),
        );
      }
      this.deliver();
    } else if (runs.length > 0) this.convertInline(runs);
  }

  /** Returns a promise to wait for if the pool or the sink is full. Call it again after the wait. */
  room(): Promise<unknown> | undefined {
    this.deliver();
    return (this.#jobs.length >= this.executor.depth ? this.nextResult : undefined) ?? this.#sink.room?.();
  }

  /** Adds the last runs, and waits until all have been written. */
  *drain(runs: readonly CutRun[]): Task<void> {
    for (this.add(runs); this.nextResult; this.deliver()) yield this.nextResult;
  }

  /** Writes the results that are next in order. It throws a fault once the chunks before it have been written. */
  deliver(): void {
    while (this.#jobs.length > 0 && (this.#jobs[0].outcome || !this.#jobs[0].done)) {
      const { run, output, outcome = { input: run.input } } = this.#jobs.shift() as Job;
      if ('error' in outcome) throw outcome.error;
      const { input, outputs } = outcome;
      if (outputs && this.#codec.allows?.(run.index, input.length / this.#codec.chunkBytes) !== false) {
        this.#buffers.discard(input);
        for (const bytes of outputs) this.#sink.write(bytes);
      } else {
        // The input is unchanged, so converting it here finds the good chunks and names the fault.
        if (!output) for (const bytes of outputs ?? []) this.#sink.discard(bytes);
        this.convertInline([{ ...run, input }], output);
      }
    }
  }

  /** Converts consecutive runs on the calling thread, into one output. No earlier run may be in flight. */
  convertInline(runs: readonly CutRun[], given?: Uint8Array<ArrayBuffer>): void {
    const { chunkBytes, growth } = this.#codec;
    const output = given ?? this.#sink.allocate(runs.reduce((sum, run) => sum + this.#outputBytes(run), 0));
    try {
      let at = 0;
      for (const run of runs) {
        const end = at + this.#outputBytes(run);
        const fault = this.#codec.convert(run, output.subarray(at, end));
        if (fault) {
          // A copy, so that the reader cannot reach the rest through `.buffer`.
          const good = output.slice(0, at + fault.goodChunks * (chunkBytes + growth));
          this.#sink.discard(output);
          this.#sink.write(good);
          throw fault.error;
        }
        at = end;
      }
    } finally {
      for (const { input, isBorrowed } of runs) if (!isBorrowed) this.#buffers.discard(input);
    }
    this.#sink.write(output);
  }

  /** Discards the runs in flight. Each run's buffers are released as soon as it returns from the executor. */
  destroy(): void {
    this.#endLease?.();
    for (const job of this.#jobs.splice(0)) {
      if (job.outcome || !job.done) this.#drop(job);
      else job.done.then(() => this.#drop(job));
    }
  }

  #drop({ run, output, outcome = { input: run.input } }: Job): void {
    if ('error' in outcome) return;
    this.#buffers.discard(outcome.input);
    for (const bytes of output ? [output] : (outcome.outputs ?? [])) this.#sink.discard(bytes);
  }

  #outputBytes({ input, endsStream }: CutRun): number {
    const { chunkBytes, growth } = this.#codec;
    return Math.max(0, input.length + growth * (endsStream ? 1 : input.length / chunkBytes));
  }
}
