import type { Run, RunKey } from '../operations/run.js';

/** What comes back from a run. Both buffers are the sender's again. */
export interface RunResult {
  /** Untouched, but perhaps in another array. */
  readonly input: Uint8Array;
  /** Each has a buffer to itself, unless it came from `reserve`. They may hold anything unless `isGood`. */
  readonly outputs: readonly Uint8Array<ArrayBuffer>[];
  /** False after a forgery, and whenever the place could not do the work. The calling thread then does it again. */
  readonly isGood: boolean;
}

/** Somewhere other than the calling thread that converts runs. */
export interface Place {
  /** The least input that is worth the trip, and the input that a busy stream gathers for one. */
  readonly minRunBytes: number;
  readonly fullRunBytes: number;
  /** Whether a stream with no run under way should send one. If not, the calling thread does better to help. */
  isFree(threadLimit: number): boolean;
  /**
   * Takes the input's whole buffer, which must be the library's own. `reserve` gives the memory for the output,
   * if the place can write there. It rejects only if the input is lost.
   */
  send(key: RunKey, run: Run, reserve: () => Uint8Array<ArrayBuffer>, threadLimit: number): Promise<RunResult>;
}

/** Enough that no thread waits while the calling one takes a result and gathers the next run. */
export const runsInFlightFor = (threadLimit: number): number => Math.min(threadLimit + 2, 7);

export function resultOf(input: Uint8Array, outputs?: RunResult['outputs']): RunResult {
  return { input, outputs: outputs ?? [], isGood: outputs !== undefined };
}
