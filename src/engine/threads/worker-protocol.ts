// What the calling thread and a Web Worker tell each other. Secrets travel in transferred buffers, which leave no copy.
import type { Mixing } from '../operations/mix.js';
import type { Run, RunKey } from '../operations/run.js';

/** A message to the worker. Each question gets one answer, in order. `family` is the family's index. */
export type Question =
  /** The handshake. No data is sent for a family until the worker has acknowledged its module. */
  | { readonly kind: 'module'; readonly family: number; readonly module: object }
  | {
      readonly kind: 'run';
      readonly family: number;
      readonly key: RunKey;
      readonly run: Run;
      readonly cryptoKey: CryptoKey | undefined;
    }
  | { readonly kind: 'mix'; readonly family: number; readonly mixing: Mixing };

export interface Answer {
  /** A run's input, handed back. */
  readonly input?: Uint8Array<ArrayBuffer>;
  /** Absent if the work was not done, or met a forgery. */
  readonly outputs?: Uint8Array<ArrayBuffer>[] | undefined;
}

/** To the worker: cancel the mixing. */
export type Cancel = null;

/** From the worker: it is alive, and this share of its mixing is done. */
export type Progress = number;

/** From the worker: it cannot answer, and should be ended. */
export type Broken = 'broken';
