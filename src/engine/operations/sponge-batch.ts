// Hashes many messages side by side. native/core/sponge_batch.c has the layout of their records.
import {
  KECCAK_STATE_BYTES,
  SPONGE_CONTINUES,
  SPONGE_ENDS_MESSAGE,
  STEP_EACH_ENTRY,
  WINDOW_BYTES,
} from '../../generated/layout.js';
import { spongeBatch } from '../../generated/sha3.js';
import { allocate } from '../../input/output.js';
import type { Backend } from '../backends.js';
import { copyInto } from '../copy.js';
import type { Workspace } from '../workspace.js';
import { ENTRY_BYTES, type Entry, roundUp, runBatch } from './batch.js';
import { hashOnce, type Shape } from './sponge.js';

/** With a state, a spare block and an entry, sixteen such pieces fill the window: twice the widest kernel. */
const MAX_PIECE_BYTES = WINDOW_BYTES / 16 - 448;

/** One message that is being hashed. Its `Entry` fields describe its latest piece. `at` is 0 before the first piece. */
interface Hashing extends Entry {
  readonly message: Uint8Array;
  /** Read once, since a message in shared memory may grow. */
  readonly messageLength: number;
  readonly output: Uint8Array<ArrayBuffer>;
  bytesRead: number;
  bytesWritten: number;
  hasEnded: boolean;
}

/** Puts the next piece in a record from `start` on, and returns where that ends; or 0, if it would pass `limit`. */
function addPiece(workspace: Workspace, hashing: Hashing, rate: number, start: number, limit: number): number {
  const { message, messageLength, bytesRead } = hashing;
  const maxLength = MAX_PIECE_BYTES - (MAX_PIECE_BYTES % rate);
  const length = Math.min(messageLength - bytesRead, maxLength);
  const isLast = length < maxLength;
  const outputLength = isLast ? Math.min(hashing.output.length - hashing.bytesWritten, maxLength) : 0;
  const at = roundUp(start + KECCAK_STATE_BYTES, 64);
  const end = roundUp(at + Math.max(length + rate, outputLength), 8);
  if (end > limit) return 0;

  const continues = hashing.at > 0;
  if (continues) workspace.window(hashing.at).copyWithin(at - KECCAK_STATE_BYTES, hashing.at - KECCAK_STATE_BYTES);
  // A message in shared memory may have grown, and then spills past its record. That is safe for a whole message: it is
  // new in this group, so no saved state comes after it.
  const isWhole = length === messageLength && !continues;
  workspace.load(isWhole ? message : message.subarray(bytesRead, bytesRead + length), length, at);
  hashing.flags = (continues ? SPONGE_CONTINUES : 0) | (isLast && !hashing.hasEnded ? SPONGE_ENDS_MESSAGE : 0);
  hashing.at = at;
  hashing.length = length;
  hashing.secondLength = outputLength;
  hashing.bytesRead += length;
  hashing.hasEnded = isLast;
  return end;
}

/**
 * Unfinished messages come first in the next call, in the same order. No message's record is longer than its previous
 * one, so all of them fit again. A saved state only moves to a lower address, and moves before anything can overwrite
 * it.
 */
function hashAll(workspace: Workspace, all: readonly Hashing[], rate: number): void {
  let group: Hashing[] = [];
  for (let next = 0; next < all.length || group.length > 0; ) {
    let end = 0;
    for (const hashing of group) end = addPiece(workspace, hashing, rate, end, WINDOW_BYTES);
    for (; next < all.length; next++) {
      const newEnd = addPiece(workspace, all[next], rate, end, WINDOW_BYTES - (group.length + 1) * ENTRY_BYTES);
      if (newEnd === 0) break;
      group.push(all[next]);
      end = newEnd;
    }
    runBatch(workspace, STEP_EACH_ENTRY, group, end);
    for (const hashing of group) {
      copyInto(hashing.output, workspace.record(hashing.at, hashing.secondLength), hashing.bytesWritten);
      hashing.bytesWritten += hashing.secondLength;
    }
    group = group.filter(({ hasEnded, bytesWritten, output }) => !hasEnded || bytesWritten < output.length);
  }
}

export function hashBatch(
  backend: Backend,
  shape: Shape,
  messages: readonly Uint8Array[],
  length: number,
): Uint8Array<ArrayBuffer>[] {
  if (messages.length === 1) return [hashOnce(backend, shape, messages[0], length)];
  const all = messages.map(
    (message): Hashing => ({
      message,
      messageLength: message.length,
      output: allocate(length),
      bytesRead: 0,
      bytesWritten: 0,
      hasEnded: false,
      at: 0,
      length: 0,
      secondLength: 0,
      flags: 0,
    }),
  );
  const outputs = all.map(({ output }) => output);
  // The longest messages start first, so that few slots are idle at the end.
  all.sort((a, b) => b.messageLength - a.messageLength);
  backend.doorTo(spongeBatch.family).call(spongeBatch, shape, (workspace) => hashAll(workspace, all, shape & 255));
  return outputs;
}
