// The middle of a long file, which native threads take from file to file with no help from this one.
import type { Stats } from 'node:fs';
import type { FileHandle } from 'node:fs/promises';
import { getSystemErrorMap } from 'node:util';
import { type FileRunResult, sendFileRun } from '../engine/threads/file-run.js';
import { tuning } from '../engine/threads/tuning.js';
import type { Conversion } from '../streams/conversion.js';
import type { Scratch } from '../streams/scratch.js';
import { sourceFailed } from '../streams/seekable/source.js';
import type { FileWriter } from './file-writer.js';

export interface Input {
  readonly file: FileHandle;
  readonly stats: Stats;
  /** How much of it the conversion has been given. */
  position: number;
}

/** As Node's own errors from the file system. */
function systemError(errno: number): Error {
  const [code, text] = getSystemErrorMap().get(errno) ?? ['UNKNOWN', 'unknown error'];
  return Object.assign(new Error(`${code}: ${text}`), { errno, code });
}

/**
 * Converts as much as it can from `input.position` on, and moves that and the writer on. It leaves the last chunk to
 * the caller, and stops before a run with a forgery, so that the caller finds the chunk and names it.
 */
export async function convertMiddle(
  input: Input,
  conversion: Conversion,
  writer: FileWriter,
  scratch: Scratch,
): Promise<void> {
  await conversion.whenWanted();
  await writer.whenWritten();
  const outputInode = (await writer.file.stat()).ino;
  const { body, runs } = conversion;
  const key = body?.codec.key;
  if (body === undefined || key === undefined) return;

  const { chunkBytes, growth } = body.codec;
  const chunksInPiece = Math.ceil(tuning.file.pieceBytes / chunkBytes);
  const start = input.position - body.stagedBytes;
  const [firstIndex, outputStart] = [body.index, writer.position];
  const pieces = Math.floor((input.stats.size - start - chunkBytes - 1) / (chunksInPiece * chunkBytes));
  let hasMetForgery = false;

  const take = (result: FileRunResult, chunks: number): void => {
    hasMetForgery ||= result === 'forged';
    if (hasMetForgery) return;
    if (result === 'cut short') throw sourceFailed('the file was cut while it was read');
    if (typeof result === 'number') throw systemError(result);
    const taken = chunks * chunkBytes - body.stagedBytes;
    body.skip(chunks);
    writer.skip(chunks * (chunkBytes + growth));
    input.position += taken;
    conversion.report(taken);
  };

  for (let piece = 0; piece < pieces; piece += tuning.file.piecesInRun) {
    await conversion.whenReady();
    const first = piece * chunksInPiece;
    const chunks = Math.min(tuning.file.piecesInRun, pieces - piece) * chunksInPiece;
    const run = {
      index: firstIndex + first,
      from: { descriptor: input.file.fd, inode: input.stats.ino, position: start + first * chunkBytes },
      to: { descriptor: writer.file.fd, inode: outputInode, position: outputStart + first * (chunkBytes + growth) },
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
  if (hasMetForgery) await writer.file.truncate(writer.position);
}
