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

export interface Message<Key> {
  readonly key: Key;
  readonly direction: Direction;
  readonly nonce: Uint8Array;
  readonly aad: Uint8Array;
  readonly input: Uint8Array;
  readonly output: Uint8Array;
}

export const bodySteps = (direction: Direction): number =>
  direction === 'seal' ? STEP_ENCRYPT | STEP_TAG : STEP_DECRYPT | STEP_VERIFY;

function convert(
  workspace: Workspace,
  firstSteps: number,
  { direction, nonce, aad, input, output }: Message<unknown>,
): boolean {
  workspace.setNonce(nonce, output.length - (direction === 'seal' ? TAG_BYTES : 0));
  if (aad.length === 0) return workspace.process(firstSteps | bodySteps(direction), input, output);
  workspace.process(firstSteps | STEP_ABSORB, aad);
  return workspace.process(bodySteps(direction), input, output);
}

function convertAfterKey(workspace: Workspace, message: Message<Uint8Array>): boolean {
  workspace.setKey(message.key);
  return convert(workspace, STEP_SET_KEY | STEP_START, message);
}

const convertFromState = (workspace: Workspace, message: Message<KeptState>): boolean =>
  convert(workspace, STEP_START, message);

/** False means a wrong tag. */
export function convertMessage(
  backend: Backend,
  { algorithm, variant = 0 }: Primitive,
  message: Message<Uint8Array>,
): boolean {
  return backend.doorTo(algorithm.family).call(algorithm, variant, convertAfterKey, message);
}

/** Does the work that depends on the key alone, for many messages. */
export function prepareKey(backend: Backend, aead: Primitive, key: Uint8Array): KeptState {
  return new KeptState(backend, aead, (workspace) => {
    workspace.setKey(key);
    workspace.run(STEP_SET_KEY);
  });
}

/** False means a wrong tag. */
export function convertWithPreparedKey(message: Message<KeptState>): boolean {
  return message.key.use(convertFromState, message);
}
