// A run: consecutive chunks of one stream, sealed or opened together. Web Workers use this file too.
import {
  CHUNK_BYTES,
  FIRST_CHUNK,
  GOOD_CHUNKS,
  IS_LAST,
  MARKS_LAST,
  STEP_EACH_CHUNK,
  STEP_START,
} from '../../generated/layout.js';
import { isShared } from '../aliasing.js';
import type { Door } from '../door.js';
import type { Direction } from '../engine.js';
import { MAX_DIRECT_BYTES, type Workspace } from '../workspace.js';
import { bodySteps } from './aead.js';

export interface Run {
  /** The index of the run's first chunk. */
  readonly index: number;
  /** Whole chunks, unless the run ends the stream: then the last may be short or empty. */
  readonly input: Uint8Array;
  readonly endsStream: boolean;
}

/** All that a thread needs for the runs of one stream, as plain data. `state` and `nonce` are secret. */
export interface RunKey {
  readonly id: number;
  readonly variant: number;
  readonly direction: Direction;
  /** The AEAD's prepared key. */
  readonly state: Uint8Array;
  /** The nonce of chunk 0. native/core/chunks.c derives the others. */
  readonly nonce: Uint8Array;
  readonly marksLast: boolean;
  /** The input length of a whole chunk. */
  readonly chunkBytes: number;
  readonly tagLength: number;
}

export const chunksIn = (length: number, chunkBytes: number): number => Math.max(1, Math.ceil(length / chunkBytes));

export const growthOf = ({ direction, tagLength }: RunKey): number => (direction === 'seal' ? tagLength : -tagLength);

/** Fills in the request, except for its lengths, and returns its steps. */
export function describeRun(workspace: Workspace, key: RunKey, index: number, endsStream: boolean): number {
  workspace.loadState(key.state);
  workspace.setNonce(key.nonce);
  workspace.set(MARKS_LAST, Number(key.marksLast));
  workspace.set(CHUNK_BYTES, key.chunkBytes);
  workspace.setWide(FIRST_CHUNK, index);
  workspace.set(IS_LAST, Number(endsStream));
  return STEP_EACH_CHUNK | STEP_START | bodySteps(key.direction);
}

/**
 * Converts a run on this thread, into an `output` of the library's own that is exactly as long as the result.
 * Returns how many chunks came before the first forgery. After one, the caller must wipe the rest of the output.
 */
export function convertRun(door: Door, key: RunKey, { index, input, endsStream }: Run, output: Uint8Array): number {
  const { chunkBytes } = key;
  const outputBytes = chunkBytes + growthOf(key);
  const count = chunksIn(input.length, chunkBytes);
  // The window takes a chunk at a time. It also keeps another thread from changing bytes between MAC and cipher.
  const isDirect = door.engine.runOn !== undefined && !isShared(input.buffer);
  const stride = isDirect ? Math.floor(MAX_DIRECT_BYTES / chunkBytes) : 1;

  return door.call(key, key.variant, (workspace) => {
    for (let first = 0; first < count; first += stride) {
      const end = Math.min(count, first + stride);
      const steps = describeRun(workspace, key, index + first, endsStream && end === count);
      const from = count <= stride ? input : input.subarray(first * chunkBytes, end * chunkBytes);
      const to = count <= stride ? output : output.subarray(first * outputBytes, end * outputBytes);
      if (isDirect ? workspace.runPiece(steps, from, to) : workspace.runThroughWindow(steps, from, to)) continue;
      return first + workspace.get(GOOD_CHUNKS);
    }
    return count;
  });
}
