// Many messages in one call. native/core/batch.h has the layout.
import { ENTRY_COUNT, ENTRY_WORDS, WINDOW_AT } from '../../generated/layout.js';
import type { Workspace } from '../workspace.js';

export const ENTRY_BYTES: number = 4 * ENTRY_WORDS;

export interface Entry {
  at: number;
  length: number;
  secondLength: number;
  flags: number;
}

/** `multiple` is a power of two, and `length` fits the window. */
export const roundUp = (length: number, multiple: number): number => (length + multiple - 1) & -multiple;

/** Runs the records that fill the window up to `end`, a multiple of 4, and gives each entry its new flags. */
export function runBatch(workspace: Workspace, steps: number, entries: readonly Entry[], end: number): void {
  const table = (WINDOW_AT + end) >> 2;
  const length = end + entries.length * ENTRY_BYTES;
  workspace.reserve(length);
  for (let i = 0, word = table; i < entries.length; i++) {
    const entry = entries[i];
    workspace.set(word++, entry.at);
    workspace.set(word++, entry.length);
    workspace.set(word++, entry.secondLength);
    workspace.set(word++, entry.flags);
  }
  workspace.set(ENTRY_COUNT, entries.length);
  workspace.run(steps, length, length);
  for (let i = 0; i < entries.length; i++) entries[i].flags = workspace.get(table + ENTRY_WORDS * i + 3);
}
