// The one driver of every format. Streams, in-memory calls, ranges, uploads and files differ only in source and sink.
import { threads } from '../engine/threads/count.js';
import { asCallback } from '../input/callback.js';
import { asSignal, throwIfAborted } from '../input/signal.js';
import { runTask, type Task, waitFor } from '../turns.js';
import type { ChunkCodec } from './codec.js';
import { Input } from './input.js';

/** Options to cancel a stream or another long operation, and to follow its progress. */
export interface StreamOptions {
  /**
   * Cancels the work: the call, or both ends of the stream, fail with the signal's reason. It acts even in the middle
   * of a large chunk, whereas a signal given to `pipeTo` or `pipeThrough` acts only between writes.
   */
  signal?: AbortSignal | undefined;
  /**
   * Called with the number of input bytes processed so far. For a reader's `stream()`, it counts the bytes delivered
   * instead. If the callback throws, the stream or call fails with that error.
   */
  onProgress?: ((bytes: number) => void) | undefined;
}

/** Returns the next piece of input, or undefined at the end. A piece stays valid until the next one is requested. */
export type Source = () => Promise<Uint8Array | undefined>;

/** Where output goes: a readable stream, an array or a file. */
export interface Sink {
  /**
   * Returns memory for the next output, which may hold stale data. Each allocation must be written, in the order of
   * allocation, or discarded.
   */
  allocate(length: number): Uint8Array<ArrayBuffer>;
  /**
   * Takes ownership of the next output: memory from `allocate`, or an array that shares its buffer with nothing else.
   */
  write(bytes: Uint8Array<ArrayBuffer>): void;
  /** Releases output memory that will not be written. It may hold plaintext. */
  discard(bytes: Uint8Array): void;
  /** A promise to wait for while the sink is full. */
  room?(): Promise<void> | undefined;
  /** Whether a reader takes the output as it comes, from a Web Stream or a descriptor. That reader may pause for long. */
  readonly hasReader?: boolean | undefined;
}

/**
 * Builds a sink that allocates from `memory` and passes its output to `write`. If there is a `next` sink, its
 * backpressure applies.
 */
export const sinkOf = (memory: Pick<Sink, 'allocate' | 'discard'>, write: Sink['write'], next?: Sink): Sink => ({
  allocate: (length) => memory.allocate(length),
  discard: (bytes) => memory.discard(bytes),
  write,
  room: () => next?.room?.(),
  hasReader: next?.hasReader,
});

/** What a transcoder works with. */
export interface Pipe {
  readonly input: Input;
  readonly sink: Sink;
  readonly threadLimit: number;
  /**
   * A fast path that bypasses the source and the sink. It converts chunks from `position` in the input, and returns how
   * many it converted.
   */
  readonly shortcut?: ((pipe: Pipe, codec: ChunkCodec, index: number, position: number) => Task<number>) | undefined;
}

/** One direction of a format. */
export interface Transcoder {
  /** Converts the whole input. */
  run(pipe: Pipe): Task<void>;
  /** Wipes the keys that it was made with. */
  destroy?(): void;
}

export type PipeOptions = StreamOptions & Pick<Pipe, 'threadLimit' | 'shortcut'>;

/** Checks a call's `signal` and `onProgress`, and records the current thread limit. */
export function asPipeOptions({ signal, onProgress }: { signal?: unknown; onProgress?: unknown }): PipeOptions {
  return { signal: asSignal(signal), onProgress: asCallback('onProgress', onProgress), threadLimit: threads() };
}

/** Takes all of `source` through `transcoder` to `sink`, and then destroys the transcoder. */
export async function pipe(source: Source, transcoder: Transcoder, sink: Sink, options: PipeOptions): Promise<void> {
  const { signal, onProgress, threadLimit, shortcut } = options;
  const input = new Input(() => waitFor(source()), onProgress);
  try {
    await runTask(transcoder.run({ input, sink, threadLimit, shortcut }), signal);
  } finally {
    transcoder.destroy?.();
    // The signal's reason wins over any fault that the cancellation caused.
    throwIfAborted(signal);
  }
}

/** Passes the rest of the input to the sink through `convert`, which fills an output of the same length. */
export function* mapBytes({ input, sink }: Pipe, convert: (from: Uint8Array, to: Uint8Array) => unknown): Task<void> {
  while (yield* input.fill()) {
    for (let wait = sink.room?.(); wait; wait = sink.room?.()) yield wait;
    const bytes = input.take();
    const output = sink.allocate(bytes.length);
    convert(bytes, output);
    sink.write(output);
  }
}
