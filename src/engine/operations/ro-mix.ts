// scrypt's ROMix (RFC 7914, 5), in slices. Web Workers use this file too.
import { FIRST_TURN, SCRYPT_R, STEP_PERFORM, TURN_COUNT } from '../../generated/layout.js';
import { type Halt, pauseIfDue } from '../../turns.js';
import { openArena } from '../arena.js';
import type { Door } from '../door.js';

/** One derivation's work, as plain data. */
export interface Mixing {
  /** The algorithms of its two loops. */
  readonly loops: readonly [fill: number, mix: number];
  readonly log2N: number;
  /** From 1 to 8. */
  readonly r: number;
  /** Secret. Each 128r bytes are replaced by their ROMix. */
  readonly blocks: Uint8Array;
}

/** Carries out the workspace's request elsewhere, in place. Nothing if it cannot. */
export type SendSlice = (table: Uint8Array) => Promise<void> | undefined;

/** A few milliseconds at most, even on the js backend. */
const SLICE_TURNS = 256;
/** About ten, which pays for the trip and still lets a signal or a stream's runs in soon. */
const SENT_SLICE_TURNS = 8192;
const WIPE_SLICE_BYTES = 4 * 2 ** 20;

export const tableBytesFor = ({ log2N, r }: Pick<Mixing, 'log2N' | 'r'>): number => 128 * r * 2 ** log2N;

/** Once it has settled, the table is wiped and given back. After a halt it leaves `blocks` alone. */
export async function roMix(door: Door, mixing: Mixing, halt: Halt, sendSlice?: SendSlice): Promise<void> {
  const { loops, log2N, r, blocks } = mixing;
  const [blockBytes, turns] = [128 * r, 2 ** log2N];
  const arena = openArena(door, tableBytesFor(mixing) + blockBytes);
  const table = arena.bytes;
  let send = sendSlice;
  let usedBytes = 0;

  async function runLoop(id: number): Promise<void> {
    for (let first = 0; first < turns; ) {
      for (let wait = pauseIfDue(); wait; wait = pauseIfDue()) await wait;
      halt.check();
      const count = Math.min(send ? SENT_SLICE_TURNS : SLICE_TURNS, turns - first);
      usedBytes = Math.max(usedBytes, (first + count + 1) * blockBytes);
      const done = arena.door.call({ id }, 0, (workspace) => {
        workspace.set(SCRYPT_R, r);
        workspace.set(FIRST_TURN, first);
        workspace.set(TURN_COUNT, count);
        if (send === undefined) return workspace.runPiece(STEP_PERFORM, table, table);
        workspace.setSteps(STEP_PERFORM, table.length, table.length);
        return send(table);
      });
      if (done === undefined) send = undefined;
      else first += count;
      await done;
    }
  }

  try {
    for (let at = 0; at < blocks.length; at += blockBytes) {
      usedBytes = Math.max(usedBytes, blockBytes);
      table.set(blocks.subarray(at, at + blockBytes));
      for (const id of loops) await runLoop(id);
      halt.check();
      blocks.set(table.subarray(turns * blockBytes), at);
    }
  } finally {
    while (usedBytes > 0) {
      for (let wait = pauseIfDue(); wait; wait = pauseIfDue()) await wait;
      const start = Math.max(0, usedBytes - WIPE_SLICE_BYTES);
      arena.release(start, usedBytes);
      usedBytes = start;
    }
  }
}
