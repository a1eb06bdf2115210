import type { Run, RunKey } from '../operations/run.js';

/** What comes back from a run. */
export interface RunResult {
  /** The run's input, unchanged but perhaps in another array. */
  readonly input: Uint8Array;
  /** Missing after a forgery, or if the work could not be done. The calling thread then converts the run again. */
  readonly outputs?: readonly Uint8Array<ArrayBuffer>[] | undefined;
}

/** Where a stream's runs are converted. */
export interface Executor {
  /** How much input a busy stream gathers for one run. With 0, input is converted directly, without being gathered. */
  readonly runBytes: number;
  /** How many runs one stream keeps in flight. */
  readonly depth: number;
  /**
   * Starts a run, and owns the whole buffer of its input until the result returns. An executor that can write into the
   * sink's memory gets that memory from `allocate`. Returning undefined leaves the run to the calling thread. The
   * promise rejects only if the input is lost.
   */
  run(key: RunKey, run: Run, allocate: () => Uint8Array<ArrayBuffer>): Promise<RunResult> | undefined;
}

/** Leaves every run to the calling thread. */
export const INLINE: Executor = { runBytes: 0, depth: 0, run: () => undefined };

/** Enough runs that no thread waits while the calling one takes a result and gathers the next run. */
export const depthFor = (threadLimit: number): number => Math.min(threadLimit + 2, 7);
