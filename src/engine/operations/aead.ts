// One message of an AEAD. The arguments were checked, and `output` is exactly as long as the result.
import {
  STEP_ABSORB,
  STEP_DECRYPT,
  STEP_ENCRYPT,
  STEP_SEEK,
  STEP_SET_KEY,
  STEP_START,
  STEP_TAG,
  STEP_VERIFY,
  TAG_LENGTH,
} from '../../generated/layout.js';
import type { Backend } from '../backends.js';
import type { Direction, Primitive } from '../engine.js';
import { KeptState } from '../kept-state.js';
import type { Workspace } from '../workspace.js';

/** Which passes an AEAD makes over a message. */
export interface Mode {
  /** Runs `firstSteps`, and then seals or opens. False means a wrong tag. */
  convert(workspace: Workspace, firstSteps: number, message: Message<unknown>): boolean;
  /** After a failed opening in place, turns what is in `output` back into the ciphertext. */
  undo(workspace: Workspace, message: Message<unknown>): void;
}

/** What the engine knows of an AEAD. */
export interface AeadPrimitive extends Primitive {
  readonly tagLength: number;
  readonly mode: Mode;
}

export interface Message<Key> {
  readonly aead: AeadPrimitive;
  readonly key: Key;
  readonly direction: Direction;
  readonly nonce: Uint8Array;
  readonly aad: Uint8Array;
  readonly input: Uint8Array;
  readonly output: Uint8Array;
}

export const bodySteps = (direction: Direction): number =>
  direction === 'seal' ? STEP_ENCRYPT | STEP_TAG : STEP_DECRYPT | STEP_VERIFY;

function convertInOnePass(workspace: Workspace, firstSteps: number, message: Message<unknown>): boolean {
  const hasAad = message.aad.length > 0;
  if (hasAad) workspace.process(firstSteps | STEP_ABSORB, message.aad);
  const steps = (hasAad ? 0 : firstSteps) | bodySteps(message.direction);
  return workspace.process(steps, message.input, message.output, message);
}

/** For an AEAD that converts and authenticates each piece as it comes. Sealing again undoes an opening. */
export const ONE_PASS: Mode = {
  convert: convertInOnePass,
  undo: (workspace, { output }) => workspace.process(STEP_START | STEP_ENCRYPT, output, output),
};

/** For a one-pass AEAD whose keystream depends on the aad. Its seek step goes back to the state from before the text. */
export const ONE_PASS_WITH_REWIND: Mode = {
  convert: convertInOnePass,
  undo: (workspace, { output }) => workspace.process(STEP_SEEK | STEP_ENCRYPT, output, output),
};

function convert(workspace: Workspace, firstSteps: number, message: Message<unknown>): boolean {
  const { aead, direction, nonce, output } = message;
  workspace.set(TAG_LENGTH, aead.tagLength);
  workspace.setNonce(nonce, output.length - (direction === 'seal' ? aead.tagLength : 0));
  return aead.mode.convert(workspace, firstSteps, message);
}

function convertAfterKey(workspace: Workspace, message: Message<Uint8Array>): boolean {
  workspace.setKey(message.key);
  return convert(workspace, STEP_SET_KEY | STEP_START, message);
}

const convertFromState = (workspace: Workspace, message: Message<KeptState>): boolean =>
  convert(workspace, STEP_START, message);

/** False means a wrong tag. */
export function convertMessage(backend: Backend, message: Message<Uint8Array>): boolean {
  const { algorithm, variant = 0 } = message.aead;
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
