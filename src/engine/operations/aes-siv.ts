// One message of AES-SIV. The arguments were checked, and `output` is exactly as long as the result.
import { aesSiv } from '../../generated/aes_cbc_mac.js';
import { STEP_ABSORB, STEP_DECRYPT, STEP_SET_KEY, STEP_START, TAG_BYTES } from '../../generated/layout.js';
import type { Backend } from '../backends.js';
import type { Direction } from '../engine.js';
import type { Workspace } from '../workspace.js';
import { putTagInNonce, readingTwice, sealInTwoPasses } from './synthetic-iv.js';
import { openTagFirst, sealTagFirst } from './tag-first.js';

export interface SivMessage {
  readonly direction: Direction;
  readonly key: Uint8Array;
  readonly aad: readonly Uint8Array[];
  readonly input: Uint8Array;
  readonly output: Uint8Array;
}

function convert(workspace: Workspace, { direction, key, aad, input, output }: SivMessage): boolean {
  let steps = STEP_SET_KEY | STEP_START;
  workspace.setKey(key);
  for (const string of aad) {
    workspace.process(steps | STEP_ABSORB, string);
    steps = STEP_START;
  }
  if (direction === 'open') {
    return readingTwice(input, TAG_BYTES + output.length, (sealed) => {
      putTagInNonce(workspace, sealed, 0, 0);
      return openTagFirst(workspace, steps | STEP_DECRYPT, sealed, output);
    });
  }
  sealInTwoPasses(workspace, steps, input, output, sealTagFirst);
  return true;
}

/** False means a wrong tag. */
export const convertSiv = (backend: Backend, message: SivMessage): boolean =>
  backend.doorTo(aesSiv.family).call(aesSiv, 0, convert, message);
