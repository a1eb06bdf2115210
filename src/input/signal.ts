import { describe, invalid } from './describe.js';
import { asOptions } from './options.js';

/** The options of an operation that can be cancelled. */
export interface SignalOptions {
  /** Cancels the operation when it is aborted. The operation then fails with the signal's `reason`. */
  signal?: AbortSignal | undefined;
}

/** Checks properties instead of using `instanceof`, so that a signal from another realm or a polyfill works. */
export function asSignal(value: unknown): AbortSignal | undefined {
  if (value === undefined) return undefined;
  const signal = value as Partial<AbortSignal> | null;
  if (typeof signal?.aborted === 'boolean' && typeof signal.addEventListener === 'function') {
    return signal as AbortSignal;
  }
  throw invalid('signal', 'an AbortSignal', describe(value));
}

/** For a function whose only option is `signal`. */
export const signalIn = (options: unknown): AbortSignal | undefined => asSignal(asOptions(options, ['signal']).signal);

/**
 * The listeners of each Cancellation's signal. Thousands of reads may share one signal, and Node's own listener list is
 * slow with so many.
 */
const ownListeners = /* @__PURE__ */ new WeakMap<object, Set<() => void>>();

/**
 * Calls `act` with the signal's reason when it is aborted, or at once if it already is. Returns a function that stops
 * listening.
 */
export function whenAborted(signal: AbortSignal | undefined, act: (reason: unknown) => void): () => void {
  const listener = (): void => act(signal?.reason);
  const listeners = signal && ownListeners.get(signal);
  if (signal?.aborted) listener();
  else if (listeners) listeners.add(listener);
  else signal?.addEventListener('abort', listener);
  return () => void (listeners ? listeners.delete(listener) : signal?.removeEventListener('abort', listener));
}

export function throwIfAborted(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw signal.reason;
}

/** Runs `work`, and rejects as soon as the signal is aborted, even if the work never ends. */
export function unlessAborted<Result>(
  signal: AbortSignal | undefined,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    throwIfAborted(signal);
    const stopListening = whenAborted(signal, reject);
    (async () => work())().then(resolve, reject).finally(stopListening);
  });
}

/** An AbortController that is also aborted by the signals that it follows. It keeps the first reason. */
export class Cancellation {
  readonly #controller = new AbortController();
  readonly signal: AbortSignal = this.#controller.signal;
  readonly #cleanUps: (() => void)[] = [];
  readonly #listeners = new Set<() => void>();

  constructor(...signals: (AbortSignal | undefined)[]) {
    ownListeners.set(this.signal, this.#listeners);
    for (const signal of signals) this.follow(signal);
  }

  /**
   * Runs `work` with this signal. If the work fails, the signal is aborted, which stops whatever the work has started.
   */
  async run<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    try {
      return await work(this.signal);
    } catch (error) {
      this.cancel(error);
      throw error;
    } finally {
      this.release();
    }
  }

  follow(signal: AbortSignal | undefined): void {
    if (signal) this.onRelease(whenAborted(signal, (reason) => this.cancel(reason)));
  }

  /** Calls `cleanUp` when the work is released or cancelled, which may be at once. */
  onRelease(cleanUp: () => void): void {
    if (this.signal.aborted) cleanUp();
    else this.#cleanUps.push(cleanUp);
  }

  cancel(reason?: unknown): void {
    this.release();
    // React Native's controller drops the reason.
    if (!('reason' in this.signal)) Object.assign(this.signal, { reason });
    this.#controller.abort(reason);
    for (const listener of this.#listeners) if (this.#listeners.delete(listener)) listener();
  }

  /** Stops following the other signals, which may live long. Call it when the work has ended. */
  release(): void {
    for (const cleanUp of this.#cleanUps.splice(0)) cleanUp();
  }
}
