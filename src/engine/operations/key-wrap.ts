// The passes of AES key wrap. native/core/aes_key_wrap.c has the steps.
import { aesKeyWrap } from '../../generated/aes_key_wrap.js';
import {
  PADDING_LENGTH,
  STEP_DECRYPT,
  STEP_ENCRYPT,
  STEP_PERFORM,
  STEP_SET_KEY,
  STEP_START,
  STEP_TAG,
  TAG_LENGTH,
} from '../../generated/layout.js';
import { NO_BYTES } from '../../input/bytes.js';
import type { Backend } from '../backends.js';
import { copyInto } from '../copy.js';
import { PIECE_BYTES, type Workspace } from '../workspace.js';

export const SEMIBLOCK_BYTES = 8;

export interface Wrapping {
  readonly isPadded: boolean;
  readonly wrappingKey: Uint8Array;
  /** The first semiblock of the wrapped key. Wrapping writes it, and unwrapping reads it. */
  readonly check: Uint8Array;
  /** The other semiblocks, in the library's own memory. They are converted in place. */
  readonly data: Uint8Array;
}

/** Data that fits in one piece stays in the window for all its passes. */
function takePasses(workspace: Workspace, step: number, data: Uint8Array): void {
  const { length } = data;
  const passes = length === SEMIBLOCK_BYTES ? 1 : 6;
  if (length <= PIECE_BYTES) {
    workspace.load(data, length, 0);
    for (let pass = 0; pass < passes; pass++)
      workspace.run(pass ? step : STEP_SET_KEY | STEP_START | step, length, length);
    copyInto(data, workspace.window(length));
    return;
  }
  const pieces = Array.from({ length: Math.ceil(length / PIECE_BYTES) }, (_, i) =>
    data.subarray(i * PIECE_BYTES, (i + 1) * PIECE_BYTES),
  );
  if (step === STEP_DECRYPT) pieces.reverse();
  workspace.run(STEP_SET_KEY | STEP_START);
  for (let pass = 0; pass < passes; pass++) for (const piece of pieces) workspace.runPiece(step, piece, piece);
}

/** `length` is that of the key in `data`, without its padding. */
export function wrapKey(backend: Backend, { isPadded, wrappingKey, check, data }: Wrapping, length: number): void {
  backend.doorTo(aesKeyWrap.family).call(aesKeyWrap, Number(isPadded), (workspace) => {
    workspace.setKey(wrappingKey);
    workspace.setNonce(NO_BYTES, length);
    workspace.set(TAG_LENGTH, SEMIBLOCK_BYTES);
    takePasses(workspace, STEP_ENCRYPT, data);
    workspace.process(STEP_TAG, NO_BYTES, check);
  });
}

/** Returns the length of the key in `data`, or undefined if a check failed. `data` is secret either way. */
export function unwrapKey(backend: Backend, { isPadded, wrappingKey, check, data }: Wrapping): number | undefined {
  return backend.doorTo(aesKeyWrap.family).call(aesKeyWrap, Number(isPadded), (workspace) => {
    workspace.setKey(wrappingKey);
    workspace.setNonce(check, data.length);
    takePasses(workspace, STEP_DECRYPT, data);
    const last = workspace.window(SEMIBLOCK_BYTES);
    for (let i = 0; i < SEMIBLOCK_BYTES; i++) last[i] = data[data.length - SEMIBLOCK_BYTES + i];
    return workspace.run(STEP_PERFORM, SEMIBLOCK_BYTES) ? data.length - workspace.get(PADDING_LENGTH) : undefined;
  });
}
