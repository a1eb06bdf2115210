// All streams share one memory budget. A stream that gets none of it works on the calling thread, with small buffers.
import { tuning } from '../engine/threads/tuning.js';

let leasedBytes = 0;
/** Ends the lease of a stream that was dropped without being cancelled. */
let abandoned: FinalizationRegistry<number> | undefined;

function giveBack(bytes: number): void {
  leasedBytes -= bytes;
}

/**
 * Takes `bytes` from the budget, and returns a function that gives them back. Returns undefined if too little is left.
 */
export function lease(bytes: number): (() => void) | undefined {
  if (leasedBytes + bytes > tuning.budgetBytes) return undefined;
  let held = bytes;
  function end(): void {
    abandoned?.unregister(end);
    giveBack(held);
    held = 0;
  }
  leasedBytes += bytes;
  if (typeof FinalizationRegistry === 'function') abandoned ??= new FinalizationRegistry(giveBack);
  abandoned?.register(end, bytes, end);
  return end;
}
