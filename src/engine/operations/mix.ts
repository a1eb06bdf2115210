// The costly part of a password hash, in slices. Web Workers use this file too.
import { FIRST_TURN, PASS, PASS_COUNT, SCRYPT_HALVED, STEP_PERFORM, TURN_COUNT } from '../../generated/layout.js';
import { throwIfAborted } from '../../input/signal.js';
import { pauseIfDue } from '../../turns.js';
import { openArena } from '../arena.js';
import type { Door } from '../door.js';

/**
 * A password hash's table and the passes over it, as plain data. The table is a head followed by blocks. A turn is the
 * work on one block, and a pass has one turn for each block.
 */
export interface TablePlan {
  /** The algorithm and its variant; see native/core/scrypt.c and argon2.c. */
  readonly id: number;
  readonly variant: number;
  readonly headBytes: number;
  readonly blockBytes: number;
  readonly blockCount: number;
  readonly passes: number;
  /**
   * The blocks form `rows` rows of one length, which are cut into segments of `segmentTurns`. A pass takes every row's
   * first segment, then every row's second, and so on. The segments of one such stage do not depend on each other.
   */
  readonly rows: number;
  readonly segmentTurns: number;
  /**
   * The number of turns in one call on the current thread. They take a few milliseconds at most, even on the js
   * backend.
   */
  readonly sliceTurns: number;
  /**
   * The number of turns in one job for a native thread. About 10 ms of work outweighs the cost of the hand-off, and is
   * short enough not to delay an abort or a stream's job.
   */
  readonly sentTurns: number;
  readonly partBytes: number;
}

export interface Mixing extends TablePlan {
  /** Secret. Each part in turn goes to the start of the head, and is replaced by what the passes leave there. */
  readonly parts: Uint8Array;
}

export interface Watch {
  readonly signal: AbortSignal;
  /** Called with the fraction of the work that is done. It must not throw. */
  readonly report?: ((share: number) => void) | undefined;
}

/** The addon's threads. */
export interface Helpers {
  readonly count: number;
  /** Carries out the workspace's request on another thread, in place. Returns undefined if no thread can take it. */
  send(table: Uint8Array): Promise<void> | undefined;
}

const WIPE_SLICE_BYTES = 4 * 2 ** 20;
/** A shorter segment is done before another thread has woken. */
const MIN_SHARED_TURNS = 256;

export const scryptVariant = (r: number, isHalved = false): number => (isHalved ? r + SCRYPT_HALVED : r);

export const tableBytesFor = (plan: TablePlan): number => plan.headBytes + plan.blockBytes * plan.blockCount;

/** The bytes that the first `turns` turns can have written, from the top down. Wiping the rest would only fault it in. */
function* usedRanges(plan: TablePlan, turns: number): Generator<[start: number, end: number]> {
  const { headBytes, blockBytes, blockCount, rows, segmentTurns } = plan;
  if (turns >= blockCount) return yield [0, tableBytesFor(plan)];
  const rowBlocks = blockCount / rows;
  const stageTurns = rows * segmentTurns;
  for (let row = rows - 1; row >= 0; row--) {
    const inStage = Math.max(0, Math.min((turns % stageTurns) - row * segmentTurns, segmentTurns));
    // A turn may write the next turn's block.
    const used = Math.min(Math.floor(turns / stageTurns) * segmentTurns + inStage + 1, rowBlocks);
    const start = headBytes + row * rowBlocks * blockBytes;
    yield [row === 0 ? 0 : start, start + used * blockBytes];
  }
}

/**
 * Runs the passes over each part. The table is wiped and released before the promise settles. After a cancellation,
 * `parts` is not touched again.
 */
export async function mix(door: Door, mixing: Mixing, { signal, report }: Watch, helpers?: Helpers): Promise<void> {
  const { blockCount, passes, rows, segmentTurns, partBytes, parts } = mixing;
  const arena = openArena(door, tableBytesFor(mixing));
  const table = arena.bytes;
  const turns = passes * blockCount;
  let send = helpers?.send;
  let [turnsReached, turnsDone] = [0, 0];

  async function takeTurns(start: number, end: number): Promise<void> {
    for (let first = start; first < end; ) {
      for (let wait = pauseIfDue(); wait; wait = pauseIfDue()) await wait;
      throwIfAborted(signal);
      const sendNow = send;
      const count = Math.min(sendNow ? mixing.sentTurns : mixing.sliceTurns, end - first);
      turnsReached = Math.max(turnsReached, first + count);
      const done = arena.door.call(mixing, mixing.variant, (workspace) => {
        workspace.set(PASS_COUNT, passes);
        workspace.set(PASS, Math.floor(first / blockCount));
        workspace.set(FIRST_TURN, first % blockCount);
        workspace.set(TURN_COUNT, count);
        if (sendNow === undefined) return workspace.runPiece(STEP_PERFORM, table, table);
        workspace.setSteps(STEP_PERFORM, table.length, table.length);
        return sendNow(table);
      });
      if (done === undefined) {
        send = undefined;
        continue;
      }
      await done;
      first += count;
      turnsDone += count;
      report?.(turnsDone / turns / (parts.length / partBytes));
    }
  }

  /** Waits for every thread even after a fault, since none may be at work when the table is wiped. */
  async function shareStages(threads: number): Promise<void> {
    for (let stage = 0; stage < turns; stage += rows * segmentTurns) {
      const edge = (i: number): number => stage + Math.floor((i * rows) / threads) * segmentTurns;
      const shares = Array.from({ length: threads }, (_, i) => takeTurns(edge(i), edge(i + 1)));
      await Promise.allSettled(shares);
      await Promise.all(shares);
    }
  }

  try {
    const threads = helpers && segmentTurns >= MIN_SHARED_TURNS ? Math.min(helpers.count, rows) : 1;
    for (let at = 0; at < parts.length; at += partBytes) {
      table.set(parts.subarray(at, at + partBytes));
      await (threads > 1 ? shareStages(threads) : takeTurns(0, turns));
      throwIfAborted(signal);
      parts.set(table.subarray(0, partBytes), at);
    }
  } finally {
    for (const [start, end] of usedRanges(mixing, turnsReached)) {
      for (let top = end; top > start; top -= WIPE_SLICE_BYTES) {
        for (let wait = pauseIfDue(); wait; wait = pauseIfDue()) await wait;
        arena.release(Math.max(start, top - WIPE_SLICE_BYTES), top);
      }
    }
  }
}
