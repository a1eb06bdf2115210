// The body of every format: input goes through the chunker, and its runs through the ordered pool.

import { INLINE } from '../engine/threads/executor.js';
import { tuning } from '../engine/threads/tuning.js';
import type { Task } from '../turns.js';
import { BufferPool } from './buffer-pool.js';
import { Chunker } from './chunker.js';
import type { ChunkCodec } from './codec.js';
import type { Input } from './input.js';
import { OrderedPool } from './ordered-pool.js';
import type { Pipe, Transcoder } from './pipe.js';

/**
 * `input.fill()` for a stream that has an executor. While it waits, results are written, and an idle pool gets a short
 * run, so that a whole chunk never waits for more input. If the source fails, the chunks before that are written first.
 */
function* fillWhileBusy(input: Input, chunker: Chunker, pool: OrderedPool): Task<boolean> {
  for (const filling = input.fill(); ; ) {
    let step: ReturnType<typeof filling.next>;
    try {
      step = filling.next();
    } catch (error) {
      yield* pool.drain(chunker.flush());
      throw error;
    }
    if (step.done) return step.value;
    let event: Promise<unknown> | undefined = step.value?.then(() => (event = undefined));
    if (!event) yield;
    for (; event; pool.deliver()) {
      if (!pool.nextResult) pool.add(chunker.flush());
      yield pool.nextResult ? Promise.race([event, pool.nextResult]) : event;
    }
  }
}

/**
 * Converts the rest of the input. If `reachesEnd` is false, the input must be whole chunks, and must not include the
 * stream's last chunk.
 */
export function* convertChunks(pipe: Pipe, codec: ChunkCodec, firstIndex = 0, reachesEnd = true): Task<void> {
  const { input, sink, threadLimit, shortcut } = pipe;
  const buffers = new BufferPool();
  const chunker = new Chunker(codec, firstIndex, buffers);
  const pool = new OrderedPool(codec, sink, buffers);
  try {
    let pickAt = input.position + tuning.bytesBeforeThreads;
    while (yield* pool.executor === INLINE ? input.fill() : fillWhileBusy(input, chunker, pool)) {
      if (codec.key && input.position >= pickAt) {
        pickAt = Number.POSITIVE_INFINITY;
        pool.use(codec.key.executorFor(threadLimit, sink.hasReader ?? false));
        const position = input.position - chunker.keptBytes;
        if (shortcut && pool.executor !== INLINE) chunker.skip(yield* shortcut(pipe, codec, chunker.index, position));
      } else {
        for (let wait = pool.room(); wait; wait = pool.room()) yield wait;
        pool.add(chunker.push(input.take(chunker.sliceBytes), pool.executor.runBytes, input.hasMore));
      }
    }
    yield* pool.drain(chunker.flush());
    if (reachesEnd) pool.convertInline([chunker.last()]);
  } finally {
    pool.destroy();
    chunker.destroy();
    buffers.wipe();
  }
}

/** Runs `convertChunks`, and then destroys the codec. Use it for a codec that belongs to this stream alone. */
export function* convertAndDestroy(pipe: Pipe, codec: ChunkCodec): Task<void> {
  try {
    yield* convertChunks(pipe, codec);
  } finally {
    codec.destroy();
  }
}

function* writeAfter(header: Uint8Array<ArrayBuffer>, pipe: Pipe, codec: ChunkCodec): Task<void> {
  yield* pipe.input.fill();
  pipe.sink.write(header);
  yield* convertChunks(pipe, codec);
}

/** A transcoder that writes a prepared header, and then the chunks. It owns the codec, and destroys it. */
export function headerThenChunks(header: Uint8Array<ArrayBuffer>, codec: ChunkCodec): Transcoder {
  return { run: (pipe) => writeAfter(header, pipe, codec), destroy: () => codec.destroy() };
}
