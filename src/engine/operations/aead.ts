// One message of an AEAD. The arguments were checked, and `output` is exactly as long as the result.
import {
  STEP_ABSORB,
  STEP_DECRYPT,
  STEP_ENCRYPT,
  STEP_SET_KEY,
  STEP_START,
  STEP_TAG,
  STEP_VERIFY,
  TAG_BYTES,
} from '../../generated/layout.js';
import type { Backend } from '../backends.js';
import type { Direction, Primitive } from '../engine.js';
import { KeptState } from '../kept-state.js';
import type { Workspace } from '../workspace.js';

export interface Message {
  readonly direction: Direction;
  readonly nonce: Uint8Array;
  readonly aad: Uint8Array;
  readonly input: Uint8Array;
  readonly output: Uint8Array;
}

export const bodySteps = (direction: Direction): number =>
  direction === 'seal' ? STEP_ENCRYPT | STEP_TAG : STEP_DECRYPT | STEP_VERIFY;

function convert(workspace: Workspace, firstSteps: number, { direction, nonce, aad, input, output }: Message): boolean {
  workspace.setNonce(nonce, output.length - (direction === 'seal' ? TAG_BYTES : 0));
  if (aad.length === 0) return workspace.process(firstSteps | bodySteps(direction), input, output);
  workspace.process(firstSteps | STEP_ABSORB, aad);
  return workspace.process(bodySteps(direction), input, output);
}

/** False means a wrong tag. */
export function convertMessage(backend: Backend, aead: Primitive, key: Uint8Array, message: Message): boolean {
  return backend.doorTo(aead.algorithm.family).call(aead.algorithm, aead.variant ?? 0, (workspace) => {
    workspace.setKey(key);
    return convert(workspace, STEP_SET_KEY | STEP_START, message);
  });
}

/** Does the work that depends on the key alone, for many messages. */
export function prepareKey(backend: Backend, aead: Primitive, key: Uint8Array): KeptState {
  return new KeptState(backend, aead, (workspace) => {
    workspace.setKey(key);
    workspace.run(STEP_SET_KEY);
  });
}

/** False means a wrong tag. */
export function convertWithPreparedKey(key: KeptState, message: Message): boolean {
  return key.use((workspace) => convert(workspace, STEP_START, message));
}
