// The middle of a long file, which native threads take from file to file with no help from this one.
import { depthFor } from '../engine/threads/executor.js';
import { type FileRunResult, sendFileRun } from '../engine/threads/file-run.js';
import { tuning } from '../engine/threads/tuning.js';
import { BufferPool } from '../streams/buffer-pool.js';
import type { Pipe } from '../streams/pipe.js';
import { waitFor } from '../turns.js';
import { fileChanged } from './changes.js';
import type { FileWriter } from './file-writer.js';
import type { FileInput } from './input.js';
import { fstat, ftruncate, systemError } from './system.js';

/** It leaves the last chunk to the pipe, and stops before a run with a forgery, so that the pipe finds the chunk and names it. */
export const fileRuns = (file: FileInput, writer: FileWriter): Pipe['shortcut'] =>
  function* ({ input, threadLimit }, { key, chunkBytes, growth, allows }, firstIndex, start) {
    const { ino } = yield* waitFor(writer.drain().then(() => writer.file.use(fstat)));
    const inPiece = Math.ceil(tuning.file.pieceBytes / chunkBytes);
    const total = inPiece * Math.floor((file.stats.size - start - chunkBytes - 1) / (inPiece * chunkBytes));
    const [outputStart, buffers] = [writer.position, new BufferPool()];
    const inFlight: [chunks: number, result: Promise<FileRunResult>][] = [];
    let [sent, done, hasMetForgery] = [0, 0, false];

    function sendNext(): boolean {
      const chunks = Math.min(tuning.file.piecesInRun * inPiece, total - sent);
      if (!key || chunks <= 0 || hasMetForgery || allows?.(firstIndex + sent, chunks) === false) return false;
      const buffer = buffers.take(inPiece * (2 * chunkBytes + growth));
      const run = {
        index: firstIndex + sent,
        from: { descriptor: file.file.number, inode: file.stats.ino, position: start + sent * chunkBytes },
        to: { descriptor: writer.file.number, inode: ino, position: outputStart + sent * (chunkBytes + growth) },
        length: chunks * chunkBytes,
        input: buffer.subarray(0, inPiece * chunkBytes),
        output: buffer.subarray(inPiece * chunkBytes),
      };
      const result = sendFileRun(key, run, threadLimit);
      Promise.allSettled([result]).then(() => buffers.giveBack(buffer));
      if (result) inFlight.push([chunks, result]);
      sent += result ? chunks : 0;
      return result !== undefined;
    }

    try {
      for (;;) {
        while (inFlight.length < depthFor(threadLimit) && sendNext());
        const [chunks, pending] = inFlight.shift() ?? [0];
        if (pending === undefined) break;
        const result = yield* waitFor(pending);
        hasMetForgery ||= result === 'forged';
        if (hasMetForgery) continue;
        if (result !== 'done') throw typeof result === 'number' ? systemError(result) : fileChanged();
        done += chunks;
        writer.skip(chunks * (chunkBytes + growth));
        input.skipTo(start + done * chunkBytes);
      }
    } finally {
      buffers.wipe();
    }
    if (hasMetForgery) yield writer.file.use((number) => ftruncate(number, writer.position));
    if (done > 0) yield file.seek(input.position);
    return done;
  };
