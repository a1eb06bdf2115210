// A MAC of one message. `tag` is as long as the request's tags, which have 16 bytes for Poly1305 and CMAC.
import { STEP_ABSORB, STEP_SET_KEY, STEP_TAG, STEP_VERIFY } from '../../generated/layout.js';
import { NO_BYTES } from '../../input/bytes.js';
import type { Backend } from '../backends.js';
import type { Algorithm } from '../engine.js';
import { MAX_COPIED_BYTES, type Workspace } from '../workspace.js';

export interface MacMessage {
  readonly algorithm: Algorithm;
  readonly key: Uint8Array;
  readonly data: Uint8Array;
  readonly tag: Uint8Array;
}

/** Runs `firstSteps`, and then writes the tag. A short message takes one request. */
export function tagAfter(workspace: Workspace, firstSteps: number, { key, data, tag }: MacMessage): void {
  const { length } = data;
  workspace.setKey(key);
  if (length <= MAX_COPIED_BYTES) {
    workspace.runThroughWindow(firstSteps | STEP_ABSORB | STEP_TAG, data, tag, length);
    return;
  }
  workspace.process(firstSteps | STEP_ABSORB, data);
  workspace.process(STEP_TAG, NO_BYTES, tag);
}

/** Runs `firstSteps`, and then checks the tag. */
export function verifyAfter(workspace: Workspace, firstSteps: number, { key, data, tag }: MacMessage): boolean {
  workspace.setKey(key);
  workspace.process(firstSteps | STEP_ABSORB, data);
  return workspace.process(STEP_VERIFY, tag);
}

const write = (workspace: Workspace, message: MacMessage): void => tagAfter(workspace, STEP_SET_KEY, message);
const verify = (workspace: Workspace, message: MacMessage): boolean => verifyAfter(workspace, STEP_SET_KEY, message);

export function writeTag(backend: Backend, message: MacMessage): void {
  backend.doorTo(message.algorithm.family).call(message.algorithm, 0, write, message);
}

export function verifyTag(backend: Backend, message: MacMessage): boolean {
  return backend.doorTo(message.algorithm.family).call(message.algorithm, 0, verify, message);
}
