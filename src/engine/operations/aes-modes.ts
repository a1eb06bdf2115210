// The passes of the two AEADs whose MAC reads the plaintext and both lengths: AES-CCM and AES-GCM-SIV.
import { AAD_LENGTH, STEP_ABSORB, STEP_DECRYPT, STEP_START, STEP_TAG, TAG_BYTES } from '../../generated/layout.js';
import { NO_BYTES } from '../../input/bytes.js';
import { MAX_COPIED_BYTES, type Workspace } from '../workspace.js';
import { bodySteps, type Message, type Mode, ONE_PASS } from './aead.js';
import { putTagInNonce, readingTwice, sealInTwoPasses } from './synthetic-iv.js';

/**
 * Absorbs exactly the length of aad that it writes into the request, even if an aad in shared memory grows. Returns the
 * steps that still have to run.
 */
function absorbAad(workspace: Workspace, firstSteps: number, aad: Uint8Array): number {
  const { length } = aad;
  if (length === 0) return firstSteps;
  workspace.setWide(AAD_LENGTH, length);
  if (length <= MAX_COPIED_BYTES) workspace.runThroughWindow(firstSteps | STEP_ABSORB, aad, NO_BYTES, length);
  else workspace.process(firstSteps | STEP_ABSORB, aad.subarray(0, length));
  return 0;
}

function convertInOnePass(workspace: Workspace, firstSteps: number, message: Message<unknown>): boolean {
  const steps = absorbAad(workspace, firstSteps, message.aad) | bodySteps(message.direction);
  return workspace.process(steps, message.input, message.output, message);
}

export const CCM: Mode = {
  convert: convertInOnePass,
  undo: (workspace, message) => ONE_PASS.undo(workspace, message),
};

const encryptAndTag = (workspace: Workspace, steps: number, input: Uint8Array, output: Uint8Array): boolean =>
  workspace.process(steps | STEP_TAG, input, output);

export const GCM_SIV: Mode = {
  convert(workspace, firstSteps, message) {
    const { direction, nonce, aad, input, output } = message;
    if (direction === 'open') {
      return readingTwice(input, output.length + TAG_BYTES, (sealed) => {
        putTagInNonce(workspace, sealed, output.length, nonce.length);
        return convertInOnePass(workspace, firstSteps, sealed === input ? message : { ...message, input: sealed });
      });
    }
    sealInTwoPasses(workspace, absorbAad(workspace, firstSteps, aad), input, output, encryptAndTag);
    return true;
  },
  // The given tag is still in the request, so decrypting again adds the same keystream.
  undo: (workspace, { output }) => workspace.process(STEP_START | STEP_DECRYPT, output, output),
};
