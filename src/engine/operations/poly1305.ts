import { poly1305 } from '../../generated/chacha.js';
import { STEP_ABSORB, STEP_SET_KEY, STEP_TAG, STEP_VERIFY } from '../../generated/layout.js';
import { NO_BYTES } from '../../input/bytes.js';
import type { Backend } from '../backends.js';
import type { Workspace } from '../workspace.js';

function afterMessage(
  backend: Backend,
  key: Uint8Array,
  message: Uint8Array,
  end: (workspace: Workspace) => boolean,
): boolean {
  return backend.doorTo(poly1305.family).call(poly1305, 0, (workspace) => {
    workspace.setKey(key);
    workspace.process(STEP_SET_KEY | STEP_ABSORB, message);
    return end(workspace);
  });
}

export function writeTag(backend: Backend, key: Uint8Array, message: Uint8Array, tag: Uint8Array): void {
  afterMessage(backend, key, message, (workspace) => workspace.process(STEP_TAG, NO_BYTES, tag));
}

export function verifyTag(backend: Backend, key: Uint8Array, message: Uint8Array, tag: Uint8Array): boolean {
  return afterMessage(backend, key, message, (workspace) => workspace.process(STEP_VERIFY, tag));
}
