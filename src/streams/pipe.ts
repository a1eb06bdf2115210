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

/** Gives the next piece of input, or nothing at the end. A piece stays valid until the next one is asked for. */
export type Source = () => Promise<Uint8Array | undefined>;

/** Where output goes: a readable stream, an array or a file. */
export interface Sink {
  /** Memory for the next bytes, which may hold anything. It is written in the order of asking, or discarded. */
  allocate(length: number): Uint8Array<ArrayBuffer>;
  /** Takes the next bytes over: memory from `allocate`, or an array with a buffer to itself. */
  write(bytes: Uint8Array<ArrayBuffer>): void;
  /** Takes such memory back unwritten. It may hold plaintext. */
  discard(bytes: Uint8Array): void;
  /** A promise to wait for while the sink is full. */
  room?(): Promise<void> | undefined;
  /** Whether a reader takes the output as it comes, from a Web Stream or a descriptor. That reader may pause for long. */
  readonly hasReader?: boolean | undefined;
}

/** A sink that has its memory from one place, and keeps the pace of the sink that comes after it, if there is one. */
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
  /** Converts chunks that start at `position` in the input without the source and the sink, and returns how many. */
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

/** Checks a call's `signal` and `onProgress`, and notes the thread setting of the moment. */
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
