// The body of every format: input goes through the chunker, and its runs through the ordered pool.
import { INLINE } from '../engine/threads/executor.js';
import { tuning } from '../engine/threads/tuning.js';
import type { Task } from '../turns.js';
import { BufferPool } from './buffer-pool.js';
import { Chunker } from './chunker.js';
import type { ChunkCodec } from './codec.js';
import { OrderedPool } from './ordered-pool.js';
import { type Pipe, roomIn, type Transcoder } from './pipe.js';

/** Converts the rest of the input. Unless it `reachesEnd`, it is whole chunks that stop short of the stream's last one. */
export function* convertChunks(pipe: Pipe, codec: ChunkCodec, firstIndex = 0, reachesEnd = true): Task<void> {
  const { input, sink, threadLimit } = pipe;
  const buffers = new BufferPool();
  const chunker = new Chunker(codec, firstIndex, buffers);
  const pool = new OrderedPool(codec, sink, buffers);

  function* drain(): Task<void> {
    pool.add(chunker.flush());
    for (; pool.nextResult; pool.deliver()) yield pool.nextResult;
  }

  /** While it waits, results are written, and an idle pool gets a short run: a whole chunk never waits for more input. */
  function* whileWaitingFor(event: Promise<unknown>): Task<void> {
    for (let hasCome = false; !hasCome; pool.deliver()) {
      if (!pool.nextResult) pool.add(chunker.flush());
      yield Promise.race([event.then(() => (hasCome = true)), pool.nextResult ?? event]);
    }
  }

  /** As `input.fill`. If the source fails, the whole chunks before its failure are written first. */
  function* fill(): Task<boolean> {
    for (const filling = input.fill(); ; ) {
      let step: ReturnType<typeof filling.next>;
      try {
        step = filling.next();
      } catch (error) {
        yield* drain();
        throw error;
      }
      if (step.done) return step.value;
      if (step.value && pool.executor !== INLINE) yield* whileWaitingFor(step.value);
      else yield step.value;
    }
  }

  function* pickExecutor(): Task<void> {
    if (codec.key) pool.use(codec.key.executorFor(threadLimit, sink.isWebStream ?? false));
    if (pool.executor === INLINE || !pipe.shortcut) return;
    const converted = yield* pipe.shortcut(pipe, codec, chunker.index, input.position - chunker.keptBytes);
    if (converted > 0) chunker.skip(converted);
  }

  try {
    let pickAt = input.position + tuning.bytesBeforeThreads;
    while (yield* fill()) {
      if (input.position >= pickAt) {
        pickAt = Number.POSITIVE_INFINITY;
        yield* pickExecutor();
        continue;
      }
      for (pool.deliver(); pool.isFull; pool.deliver()) yield pool.nextResult;
      yield* roomIn(sink);
      pool.add(chunker.push(input.take(chunker.sliceBytes), pool.executor.runBytes, input.hasMore));
    }
    yield* drain();
    if (reachesEnd) pool.convertInline([chunker.last()]);
  } finally {
    pool.destroy();
    chunker.destroy();
    buffers.wipe();
  }
}

/** A format that writes a ready header, and then chunks. It takes charge of the codec. */
export function headerThenChunks(header: Uint8Array<ArrayBuffer>, codec: ChunkCodec): Transcoder {
  return {
    *run(pipe) {
      yield* pipe.input.fill();
      pipe.sink.write(header);
      yield* convertChunks(pipe, codec);
    },
    destroy: () => codec.destroy(),
  };
}
