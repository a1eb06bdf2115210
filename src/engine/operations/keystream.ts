// Stream ciphers. The arguments were checked, and `output` is as long as `input`.
import { SEEK_BLOCK, SEEK_OFFSET, STEP_ENCRYPT, STEP_SEEK, STEP_SET_KEY, STEP_START } from '../../generated/layout.js';
import type { Backend } from '../backends.js';
import type { Primitive } from '../engine.js';
import { MovingState } from '../kept-state.js';
import type { Workspace } from '../workspace.js';

/** `position` counts bytes of keystream, and is below 2^70. */
function setPosition(workspace: Workspace, position: bigint): void {
  workspace.set(SEEK_OFFSET, Number(position & 63n));
  workspace.set(SEEK_BLOCK, Number(BigInt.asUintN(32, position >> 6n)));
  workspace.set(SEEK_BLOCK + 1, Number(BigInt.asUintN(32, position >> 38n)));
}

export interface Xor {
  readonly key: Uint8Array;
  readonly nonce: Uint8Array;
  readonly position: bigint | undefined;
  readonly input: Uint8Array;
  readonly output: Uint8Array;
}

function xor(workspace: Workspace, { key, nonce, position, input, output }: Xor): void {
  workspace.setKey(key);
  workspace.setNonce(nonce);
  if (position !== undefined) setPosition(workspace, position);
  workspace.process(STEP_SET_KEY | STEP_START | STEP_ENCRYPT | (position === undefined ? 0 : STEP_SEEK), input, output);
}

export function xorOnce(backend: Backend, { algorithm, variant = 0 }: Primitive, message: Xor): void {
  backend.doorTo(algorithm.family).call(algorithm, variant, xor, message);
}

export function startKeystream(backend: Backend, cipher: Primitive, key: Uint8Array, nonce: Uint8Array): MovingState {
  return new MovingState(backend, cipher, (workspace) => {
    workspace.setKey(key);
    workspace.setNonce(nonce);
    workspace.run(STEP_SET_KEY | STEP_START);
  });
}

export function xorNext(keystream: MovingState, input: Uint8Array, output: Uint8Array): void {
  keystream.advance((workspace) => workspace.process(STEP_ENCRYPT, input, output));
}

export function seekTo(keystream: MovingState, position: bigint): void {
  keystream.advance((workspace) => {
    setPosition(workspace, position);
    workspace.run(STEP_SEEK);
  });
}
