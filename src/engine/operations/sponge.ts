import { STEP_ABSORB, STEP_SQUEEZE, STEP_START } from '../../generated/layout.js';
import { sponge } from '../../generated/sha3.js';
import { allocate } from '../../input/output.js';
import type { Backend } from '../backends.js';
import { copyInto } from '../copy.js';
import type { Algorithm } from '../engine.js';
import { MovingState } from '../kept-state.js';
import { PIECE_BYTES, type Workspace } from '../workspace.js';

/** The rate in bytes, plus 256 times the suffix, as in native/core/sponge.h. */
export type Shape = number;

export const sha3Shape = (digestBytes: number): Shape => 0x0600 + 200 - 2 * digestBytes;
export const shakeShape = (securityBits: number): Shape => 0x1f00 + 200 - securityBits / 4;

/** Even an empty squeeze ends the message. */
function squeezeInto(workspace: Workspace, output: Uint8Array): void {
  let at = 0;
  do {
    const length = Math.min(PIECE_BYTES, output.length - at);
    workspace.run(STEP_SQUEEZE, 0, length);
    copyInto(output, workspace.window(length), at);
    at += length;
  } while (at < output.length);
}

export function hashOnce(backend: Backend, shape: Shape, data: Uint8Array, length: number): Uint8Array<ArrayBuffer> {
  return hashWith(sponge, backend, shape, data, length);
}

/** `algorithm` is the sponge of one family or another. */
export function hashWith(
  algorithm: Algorithm,
  backend: Backend,
  shape: Shape,
  data: Uint8Array,
  length: number,
): Uint8Array<ArrayBuffer> {
  const output = allocate(length);
  backend.doorTo(algorithm.family).call(algorithm, shape, (workspace) => {
    workspace.process(STEP_START | STEP_ABSORB, data);
    squeezeInto(workspace, output);
  });
  return output;
}

/** A hash in progress. */
export class Sponge {
  readonly #state: MovingState;

  constructor(backend: Backend, shape: Shape) {
    this.#state = new MovingState(backend, { algorithm: sponge, variant: shape }, (workspace) =>
      workspace.run(STEP_START),
    );
  }

  absorb(data: Uint8Array): void {
    this.#state.advance((workspace) => workspace.process(STEP_ABSORB, data));
  }

  /** Returns the first bytes of output. The state does not change, so an interrupted call can be repeated. */
  digest(length: number): Uint8Array<ArrayBuffer> {
    const output = allocate(length);
    this.#state.use((workspace) => squeezeInto(workspace, output));
    return output;
  }

  /** The next bytes of output. Nothing may be absorbed afterwards. */
  squeeze(length: number): Uint8Array<ArrayBuffer> {
    const output = allocate(length);
    this.#state.advance((workspace) => squeezeInto(workspace, output));
    return output;
  }

  destroy(): void {
    this.#state.destroy();
  }
}
