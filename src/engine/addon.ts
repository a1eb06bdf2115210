import type { Addon } from '../platform/types.js';
import { wipe as wipeBytes } from '../secrets.js';
import { copyInto } from './copy.js';
import type { Engine } from './engine.js';

const ZEROS_STEP = 128;
const ZEROS_COUNT = 32;

export function addonEngine(addon: Addon, features: number): Engine {
  const { workspace, run, runOn } = addon;
  // `fill` calls from compiled code into V8's runtime. For a short message, copying from an array of zeros is faster.
  const buffer = new ArrayBuffer(ZEROS_STEP * ZEROS_COUNT);
  const zeros = Array.from({ length: ZEROS_COUNT }, (_, i) => new Uint8Array(buffer, 0, ZEROS_STEP * (i + 1)));
  function wipe(length: number): void {
    if (length < ZEROS_STEP * ZEROS_COUNT) copyInto(workspace, zeros[(length / ZEROS_STEP) | 0]);
    else wipeBytes(workspace.subarray(0, length));
  }
  // A call site that only ever sees the addon gets V8's direct path into native code.
  return { workspace, features, run: () => run(), runOn: (input, output) => runOn(input, output), wipe, addon };
}
