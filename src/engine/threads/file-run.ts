// Chunks that native threads read, convert and write by themselves; see native/binding/file_run.h.
import { STATUS_CUT_SHORT } from '../../generated/layout.js';
import { Secrets } from '../../secrets.js';
import { type Task, waitFor } from '../../turns.js';
import type { ChunkKey } from '../chunk-key.js';
import { describeRun, growthOf } from '../operations/run.js';
import { verdictOf } from '../workspace.js';
import { depthFor } from './executor.js';
import { startJob } from './native.js';
import { tuning } from './tuning.js';

export type FileSpot = readonly [descriptor: number, inode: number, position: number];

export interface FileChunks {
  /**
   * The first chunk's index. `from` and `to` say where that chunk is read and written. They are called again for each
   * job, and throw once their file is closed.
   */
  readonly index: number;
  from(): FileSpot;
  to(): FileSpot;
  /** The most chunks to convert. */
  readonly count: number;
  /** Called for each finished run, in order. */
  onDone(chunks: number): void;
}

/** Why the work ended. A number is a negated errno. Runs that come after a failed one may already have been written. */
export type FileResult = 'done' | 'forged' | 'cut short' | number;

/** Converts chunks in whole pieces of about `tuning.file.pieceBytes`, for as long as the threads accept jobs. */
export function* convertFileChunks(key: ChunkKey, file: FileChunks, threadLimit: number): Task<FileResult> {
  const { door, runKey } = key;
  const { addon } = key.door.engine;
  const inBytes = runKey.chunkBytes;
  const outBytes = runKey.chunkBytes + growthOf(runKey);
  const inPiece = Math.ceil(tuning.file.pieceBytes / inBytes);
  const total = addon ? file.count - (file.count % inPiece) : 0;
  const jobs: { chunks: number; buffer: Uint8Array; status: Promise<number> }[] = [];
  const secrets = new Secrets();
  const spares: Uint8Array[] = [];
  let sent = 0;
  let result = 'done' as FileResult;

  function sendNext(): boolean {
    const chunks = Math.min(tuning.file.piecesInRun * inPiece, total - sent);
    if (!addon || chunks <= 0) return false;
    const buffer = spares.pop() ?? secrets.hold(new Uint8Array(inPiece * (inBytes + outBytes)));
    const input = buffer.subarray(0, inPiece * inBytes);
    const output = buffer.subarray(inPiece * inBytes);
    const spots = Float64Array.of(...file.from(), ...file.to(), chunks * inBytes);
    spots[2] += sent * inBytes;
    spots[5] += sent * outBytes;
    const status = door.call(runKey, runKey.variant, (workspace) => {
      workspace.setSteps(describeRun(workspace, key.runKey, file.index + sent, false), input.length, output.length);
      return startJob(addon, input, output, threadLimit, spots);
    });
    if (status === undefined) return false;
    jobs.push({ chunks, buffer, status });
    sent += chunks;
    return true;
  }

  try {
    for (;;) {
      while (result === 'done' && jobs.length < depthFor(threadLimit) && sendNext());
      if (jobs.length === 0) return result;
      const { chunks, buffer } = jobs[0];
      const status = yield* waitFor(jobs[0].status);
      jobs.shift();
      spares.push(buffer);
      if (result !== 'done') continue;
      if (status < 0) result = status;
      else if (status === STATUS_CUT_SHORT) result = 'cut short';
      else if (verdictOf(status)) file.onDone(chunks);
      else result = 'forged';
    }
  } finally {
    // A buffer must not be wiped while a thread is using it, or the thread would seal the zeros.
    if (jobs.length === 0) secrets.wipe();
    else Promise.all(jobs.map(({ status }) => status)).then(() => secrets.wipe());
  }
}
