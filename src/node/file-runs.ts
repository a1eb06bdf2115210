// The middle of a long file, which native threads take from file to file with no help from this one.
import { type FileRunResult, sendFileRun } from '../engine/threads/file-run.js';
import { tuning } from '../engine/threads/tuning.js';
import type { Conversion } from '../streams/conversion.js';
import type { Scratch } from '../streams/scratch.js';
import { fileChanged } from './changes.js';
import type { FileWriter } from './file-writer.js';
import type { InputFile } from './input-file.js';
import { fstat, ftruncate, systemError } from './system.js';

/**
 * Converts as much as it can from `position` on, moves the writer on, and returns the new position. It leaves the last
 * chunk to the caller, and stops before a run with a forgery, so that the caller finds the chunk and names it.
 */
export async function convertMiddle(
  input: InputFile,
  position: number,
  conversion: Conversion,
  writer: FileWriter,
  scratch: Scratch,
): Promise<number> {
  await conversion.whenWanted();
  await writer.whenWritten();
  const outputInode = (await writer.file.use(fstat)).ino;
  const { body, runs } = conversion;
  const key = body?.codec.key;
  if (body === undefined || key === undefined) return position;

  const { chunkBytes, growth } = body.codec;
  const chunksInPiece = Math.ceil(tuning.file.pieceBytes / chunkBytes);
  const start = position - body.stagedBytes;
  const [firstIndex, outputStart] = [body.index, writer.position];
  const pieces = Math.floor((input.stats.size - start - chunkBytes - 1) / (chunksInPiece * chunkBytes));
  let [reached, hasMetForgery] = [position, false];

  const take = (result: FileRunResult, chunks: number): void => {
    hasMetForgery ||= result === 'forged';
    if (hasMetForgery) return;
    if (result === 'cut short') throw fileChanged();
    if (typeof result === 'number') throw systemError(result);
    const taken = chunks * chunkBytes - body.stagedBytes;
    body.skip(chunks);
    writer.skip(chunks * (chunkBytes + growth));
    reached += taken;
    conversion.report(taken);
  };

  for (let piece = 0; piece < pieces; piece += tuning.file.piecesInRun) {
    await conversion.whenReady();
    const first = piece * chunksInPiece;
    const chunks = Math.min(tuning.file.piecesInRun, pieces - piece) * chunksInPiece;
    const run = {
      index: firstIndex + first,
      from: { descriptor: input.file.number, inode: input.stats.ino, position: start + first * chunkBytes },
      to: { descriptor: writer.file.number, inode: outputInode, position: outputStart + first * (chunkBytes + growth) },
      length: chunks * chunkBytes,
    };
    if (hasMetForgery || body.codec.allows?.(run.index, chunks) === false) break;
    const buffer = scratch.take(chunksInPiece * (2 * chunkBytes + growth));
    const memory = {
      input: buffer.subarray(0, chunksInPiece * chunkBytes),
      output: buffer.subarray(chunksInPiece * chunkBytes),
    };
    const sent = sendFileRun(key, { ...run, ...memory }, runs.threadLimit);
    const back = Promise.resolve(sent).finally(() => scratch.giveBack(buffer));
    if (sent === undefined) break;
    runs.add(back, (result) => take(result as FileRunResult, chunks));
  }
  await conversion.whenWanted();
  if (hasMetForgery) await writer.file.use((number) => ftruncate(number, writer.position));
  return reached;
}
