import { describe, invalid } from './describe.js';

export interface SignalOptions {
  /** Fails the call with its reason. */
  signal?: AbortSignal | undefined;
}

/** Goes by shape, so that a signal from another realm or a polyfill works. */
export function asSignal(value: unknown): AbortSignal | undefined {
  if (value === undefined) return undefined;
  const signal = value as Partial<AbortSignal> | null;
  if (typeof signal?.aborted === 'boolean' && typeof signal.addEventListener === 'function') {
    return signal as AbortSignal;
  }
  throw invalid('signal', 'an AbortSignal', describe(value));
}

/** Calls `act` with the signal's reason, at once if it has fired. Returns a function that stops listening. */
export function whenAborted(signal: AbortSignal | undefined, act: (reason: unknown) => void): () => void {
  const listener = (): void => act(signal?.reason);
  if (signal?.aborted) listener();
  else signal?.addEventListener('abort', listener);
  return () => signal?.removeEventListener('abort', listener);
}

export function throwIfAborted(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw signal.reason;
}

/** Fails as soon as the signal fires, even if the work never ends. */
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
