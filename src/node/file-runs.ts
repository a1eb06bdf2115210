// The fast path for the middle of a long file: native threads read, convert and write it without the calling thread.
import { convertFileChunks, type FileChunks } from '../engine/threads/file-run.js';
import type { Pipe } from '../streams/pipe.js';
import { fileChanged } from './changes.js';
import type { FileWriter } from './file-writer.js';
import type { FileInput } from './input.js';
import { ftruncate, systemError } from './system.js';

/**
 * The shortcut leaves the last chunk to the normal pipe. It also stops before a run that has a forgery, so that the
 * pipe finds the bad chunk and reports it.
 */
export const fileRuns = (file: FileInput, writer: FileWriter): Pipe['shortcut'] =>
  function* ({ input, threadLimit }, { key, chunkBytes, growth, allows }, index, start) {
    const count = Math.floor((file.stats.size - start - chunkBytes - 1) / chunkBytes);
    if (!key || allows?.(index, count) === false) return 0;
    yield writer.drain();
    const { ino } = writer.file.stats;
    const outputStart = writer.position;
    let done = 0;
    const chunks: FileChunks = {
      index,
      count,
      from: () => [file.file.number, file.stats.ino, start],
      to: () => [writer.file.number, ino, outputStart],
      onDone(converted) {
        done += converted;
        writer.skip(converted * (chunkBytes + growth));
        input.skipTo(start + done * chunkBytes);
      },
    };
    const result = yield* convertFileChunks(key, chunks, threadLimit);
    if (result === 'forged') yield writer.file.use((number) => ftruncate(number, writer.position));
    else if (result !== 'done') throw result === 'cut short' ? fileChanged() : systemError(result);
    if (done > 0) yield file.seek(input.position);
    return done;
  };
