import { SecretState } from '../destroyable.js';
import type { Backend } from '../engine/backends.js';
import { copyInto } from '../engine/copy.js';
import type { Core } from '../engine/core.js';
import { ABSORB, SQUEEZE, START, WINDOW_BYTES } from '../engine/layout.js';
import { sponge } from '../generated/sha3.js';
import { allocate } from '../input/output.js';

/** The rate in bytes, plus 256 times the suffix, as in native/core/sponge.h. */
export type Shape = number;

export const sha3Shape = (digestBytes: number): Shape => 0x0600 + 200 - 2 * digestBytes;
export const shakeShape = (securityBits: number): Shape => 0x1f00 + 200 - securityBits / 4;

function squeezeInto(core: Core, output: Uint8Array): void {
  for (let at = 0; at < output.length; at += WINDOW_BYTES) {
    const length = Math.min(WINDOW_BYTES, output.length - at);
    core.run(SQUEEZE, length);
    copyInto(output, core.window(length), at);
  }
}

export function hashOnce(backend: Backend, shape: Shape, data: Uint8Array, length: number): Uint8Array<ArrayBuffer> {
  const output = allocate(length);
  const core = backend.coreFor(sponge.family);
  try {
    core.begin(sponge, shape);
    core.process(START | ABSORB, data);
    squeezeInto(core, output);
  } finally {
    core.wipe();
  }
  return output;
}

const STATE_BYTES = 208;

/** A hash in progress. It absorbs nothing once it has been squeezed. */
export class Sponge {
  readonly #core: Core;
  readonly #shape: Shape;
  readonly #state = new SecretState(new Uint8Array(STATE_BYTES));

  constructor(backend: Backend, shape: Shape) {
    this.#core = backend.coreFor(sponge.family);
    this.#shape = shape;
  }

  absorb(data: Uint8Array): void {
    this.#advance(() => this.#core.process(ABSORB, data));
  }

  squeeze(length: number): Uint8Array<ArrayBuffer> {
    const output = allocate(length);
    this.#advance(() => {
      // Even an empty squeeze ends the message.
      this.#core.run(SQUEEZE);
      squeezeInto(this.#core, output);
    });
    return output;
  }

  destroy(): void {
    this.#state.destroy();
  }

  #advance(work: () => void): void {
    const { bytes } = this.#state;
    try {
      this.#core.begin(sponge, this.#shape);
      this.#core.loadState(bytes);
      work();
      copyInto(bytes, this.#core.state());
    } finally {
      this.#core.wipe();
    }
  }
}
