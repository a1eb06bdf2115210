// A run that a native thread reads, converts and writes by itself; see native/binding/file_run.h.
import { STATUS_CUT_SHORT } from '../../generated/layout.js';
import type { ChunkKey } from '../chunk-key.js';
import { describeRun } from '../operations/run.js';
import { verdictOf } from '../workspace.js';
import { startJob } from './native.js';

export interface FileSpot {
  readonly descriptor: number;
  readonly inode: number;
  readonly position: number;
}

export interface FileRun {
  /** Of its first chunk. */
  readonly index: number;
  readonly from: FileSpot;
  readonly to: FileSpot;
  /** Of its input: a whole number of pieces. */
  readonly length: number;
  /** Room for one piece, which is whole chunks, and for its output. Both are the thread's until the run is back. */
  readonly input: Uint8Array;
  readonly output: Uint8Array;
}

/** A number is the negative of the system's errno. */
export type FileRunResult = 'done' | 'forged' | 'cut short' | number;

/** Nothing if no native thread takes it. */
export function sendFileRun(key: ChunkKey, run: FileRun, threadLimit: number): Promise<FileRunResult> | undefined {
  const { door, runKey } = key;
  const { addon } = door.engine;
  if (addon === undefined) return undefined;
  const spots = [run.from, run.to].flatMap(({ descriptor, inode, position }) => [descriptor, inode, position]);
  const started = door.call(runKey, runKey.variant, (workspace) => {
    workspace.setSteps(describeRun(workspace, runKey, run.index, false), run.input.length, run.output.length);
    return startJob(addon, run.input, run.output, threadLimit, Float64Array.of(...spots, run.length));
  });
  return started?.then((status) => {
    if (status < 0) return status;
    return status === STATUS_CUT_SHORT ? 'cut short' : verdictOf(status) ? 'done' : 'forged';
  });
}
