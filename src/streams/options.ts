import { describe, invalid } from '../input/describe.js';

export interface StreamOptions {
  /** Fails the stream with its reason, even in the middle of a large chunk. */
  signal?: AbortSignal | undefined;
  /** Called with the input bytes so far. If it throws, the stream fails. */
  onProgress?: ((bytes: number) => void) | undefined;
}

export function asProgressCallback(value: unknown): StreamOptions['onProgress'] {
  if (value === undefined || typeof value === 'function') return value as StreamOptions['onProgress'];
  throw invalid('onProgress', 'a function', describe(value));
}
