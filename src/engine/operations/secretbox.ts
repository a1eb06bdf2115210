// XSalsa20-Poly1305, whose tag comes first. `output` is exactly as long as the result.
import {
  STEP_DECRYPT,
  STEP_ENCRYPT,
  STEP_SET_KEY,
  STEP_START,
  STEP_TAG,
  STEP_VERIFY,
  TAG_BYTES,
} from '../../generated/layout.js';
import { secretbox } from '../../generated/salsa.js';
import { NO_BYTES } from '../../input/bytes.js';
import type { Backend } from '../backends.js';

const ROUNDS = 20;

export function sealBox(
  backend: Backend,
  key: Uint8Array,
  nonce: Uint8Array,
  input: Uint8Array,
  output: Uint8Array,
): void {
  backend.doorTo(secretbox.family).call(secretbox, ROUNDS, (workspace) => {
    workspace.setKey(key);
    workspace.setNonce(nonce);
    workspace.process(STEP_SET_KEY | STEP_START | STEP_ENCRYPT, input, output.subarray(TAG_BYTES));
    workspace.process(STEP_TAG, NO_BYTES, output.subarray(0, TAG_BYTES));
  });
}

/** False means a wrong tag. The output is written either way, and may not overlap the input. */
export function openBox(
  backend: Backend,
  key: Uint8Array,
  nonce: Uint8Array,
  input: Uint8Array,
  output: Uint8Array,
): boolean {
  return backend.doorTo(secretbox.family).call(secretbox, ROUNDS, (workspace) => {
    workspace.setKey(key);
    workspace.setNonce(nonce);
    workspace.process(STEP_SET_KEY | STEP_START | STEP_DECRYPT, input.subarray(TAG_BYTES), output);
    return workspace.process(STEP_VERIFY, input.subarray(0, TAG_BYTES));
  });
}
