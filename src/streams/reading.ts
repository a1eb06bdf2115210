// Reads other people's ReadableStreams, and our own.
import { asBytes } from '../input/bytes.js';
import { describe, invalid } from '../input/describe.js';
import { throwIfAborted, whenAborted } from '../input/signal.js';
import { pauseIfDue } from '../turns.js';
import { isOutlet } from './outlet.js';

/** Returns the stream's next chunk, or undefined at the end. The caller owns the chunk's memory, and must wipe it. */
export type NextChunk = () => Promise<Uint8Array<ArrayBuffer> | undefined>;

/**
 * Locks the stream, and returns its `read` function. The signal cancels the stream, which ends a pending read even if
 * the stream's source hangs.
 */
export function readUntil(signal: AbortSignal, stream: ReadableStream): ReadableStreamDefaultReader<unknown>['read'] {
  const reader = stream.getReader();
  whenAborted(signal, (reason) => reader.cancel(reason).catch(() => undefined));
  return () => reader.read().finally(() => throwIfAborted(signal));
}

/** Checks a user's stream, and reads it until the signal fires. */
export function chunksOf(stream: ReadableStream, signal: AbortSignal): NextChunk {
  if (typeof stream?.getReader !== 'function') {
    const hint = 'For a stream such as SealStream, pass the result of pipeThrough().';
    throw invalid('stream', 'a ReadableStream', describe(stream), hint);
  }
  if (stream.locked) throw invalid('stream', 'unlocked', 'one that is being read');
  const read = readUntil(signal, stream);
  const isOurs = isOutlet(stream);
  return async () => {
    for (let wait = pauseIfDue(); wait; wait = pauseIfDue()) await wait;
    const { done, value } = await read();
    if (done) return undefined;
    // A foreign stream may reuse its buffer, so its chunks are copied.
    return isOurs ? (value as Uint8Array<ArrayBuffer>) : new Uint8Array(asBytes('chunk', value));
  };
}
