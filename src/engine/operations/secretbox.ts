// XSalsa20-Poly1305, whose tag comes first. `output` is exactly as long as the result.
import { STEP_DECRYPT, STEP_ENCRYPT, STEP_PERFORM, STEP_SET_KEY, STEP_START } from '../../generated/layout.js';
import { hsalsa20, secretbox } from '../../generated/salsa.js';
import { NO_BYTES } from '../../input/bytes.js';
import type { Backend } from '../backends.js';
import type { Work } from '../door.js';
import type { Workspace } from '../workspace.js';
import { openTagFirst, sealTagFirst } from './tag-first.js';

const ROUNDS = 20;
const BEGIN = STEP_SET_KEY | STEP_START;

export interface Box {
  readonly key: Uint8Array;
  readonly nonce: Uint8Array;
  readonly input: Uint8Array;
  readonly output: Uint8Array;
}

function seal(workspace: Workspace, { key, nonce, input, output }: Box): void {
  workspace.setKey(key);
  workspace.setNonce(nonce);
  sealTagFirst(workspace, BEGIN | STEP_ENCRYPT, input, output);
}

function open(workspace: Workspace, { key, nonce, input, output }: Box): boolean {
  workspace.setKey(key);
  workspace.setNonce(nonce);
  return openTagFirst(workspace, BEGIN | STEP_DECRYPT, input, output);
}

function call<Result>(backend: Backend, work: Work<Result, Box>, box: Box): Result {
  return backend.doorTo(secretbox.family).call(secretbox, ROUNDS, work, box);
}

/** Makes a key for a box out of an X25519 secret. */
export function hashSharedSecret(backend: Backend, secret: Uint8Array): Uint8Array<ArrayBuffer> {
  const key = new Uint8Array(32);
  backend.doorTo(hsalsa20.family).call(hsalsa20, 0, (workspace) => {
    workspace.setKey(secret);
    workspace.runThroughWindow(STEP_PERFORM, NO_BYTES, key);
  });
  return key;
}

export const sealBox = (backend: Backend, box: Box): void => call(backend, seal, box);

/** False means a wrong tag. */
export const openBox = (backend: Backend, box: Box): boolean => call(backend, open, box);
