// Messages whose tag of 16 bytes comes before the ciphertext, where C has it after. `steps` come before the tag's own
// step, and `output` is exactly as long as the result.
import { STEP_TAG, STEP_VERIFY, TAG_BYTES } from '../../generated/layout.js';
import { NO_BYTES } from '../../input/bytes.js';
import { allocate } from '../../input/output.js';
import { wipe } from '../../secrets.js';
import { aliasing } from '../aliasing.js';
import { copyInto } from '../copy.js';
import { MAX_COPIED_BYTES, type Workspace } from '../workspace.js';

/** A short message takes one request in the window. */
export function sealTagFirst(workspace: Workspace, steps: number, input: Uint8Array, output: Uint8Array): void {
  const length = output.length - TAG_BYTES;
  if (length > MAX_COPIED_BYTES) {
    workspace.process(steps, input, output.subarray(TAG_BYTES));
    workspace.process(STEP_TAG, NO_BYTES, output.subarray(0, TAG_BYTES));
    return;
  }
  workspace.load(input, length, 0);
  workspace.run(steps | STEP_TAG, length, length + TAG_BYTES);
  const result = workspace.window(length + TAG_BYTES);
  copyInto(output, workspace.window(length), TAG_BYTES);
  for (let i = 0; i < TAG_BYTES; i++) output[i] = result[length + i];
}

function openLong(workspace: Workspace, steps: number, input: Uint8Array, output: Uint8Array): boolean {
  // A forgery must not overwrite the input, or show in memory that another thread reads.
  const draft = aliasing(input, output) === 'apart' ? output : allocate(output.length);
  let isAuthentic = false;
  try {
    workspace.process(steps, input.subarray(TAG_BYTES), draft);
    isAuthentic = workspace.process(STEP_VERIFY, input.subarray(0, TAG_BYTES));
    if (isAuthentic && draft !== output) copyInto(output, draft);
    return isAuthentic;
  } finally {
    if (!isAuthentic || draft !== output) wipe(draft);
  }
}

/** False means a wrong tag. The output then holds no plaintext, and the input is as it was. */
export function openTagFirst(workspace: Workspace, steps: number, input: Uint8Array, output: Uint8Array): boolean {
  const { length } = output;
  if (length > MAX_COPIED_BYTES) return openLong(workspace, steps, input, output);
  workspace.load(input, length + TAG_BYTES, 0);
  const sealed = workspace.window(length + TAG_BYTES);
  sealed.copyWithin(0, TAG_BYTES);
  for (let i = 0; i < TAG_BYTES; i++) sealed[length + i] = input[i];
  const isAuthentic = workspace.run(steps | STEP_VERIFY, length + TAG_BYTES, length);
  if (isAuthentic) copyInto(output, workspace.window(length));
  return isAuthentic;
}
