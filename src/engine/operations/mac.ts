// A MAC of one message, with a tag of 16 bytes: Poly1305 or CMAC.
import { STEP_ABSORB, STEP_SET_KEY, STEP_TAG, STEP_VERIFY } from '../../generated/layout.js';
import { NO_BYTES } from '../../input/bytes.js';
import type { Backend } from '../backends.js';
import type { Algorithm } from '../engine.js';
import type { Workspace } from '../workspace.js';

export interface MacMessage {
  readonly algorithm: Algorithm;
  readonly key: Uint8Array;
  readonly data: Uint8Array;
  readonly tag: Uint8Array;
}

function write(workspace: Workspace, { key, data, tag }: MacMessage): void {
  workspace.setKey(key);
  workspace.process(STEP_SET_KEY | STEP_ABSORB, data);
  workspace.process(STEP_TAG, NO_BYTES, tag);
}

function verify(workspace: Workspace, { key, data, tag }: MacMessage): boolean {
  workspace.setKey(key);
  workspace.process(STEP_SET_KEY | STEP_ABSORB, data);
  return workspace.process(STEP_VERIFY, tag);
}

export function writeTag(backend: Backend, message: MacMessage): void {
  backend.doorTo(message.algorithm.family).call(message.algorithm, 0, write, message);
}

export function verifyTag(backend: Backend, message: MacMessage): boolean {
  return backend.doorTo(message.algorithm.family).call(message.algorithm, 0, verify, message);
}
