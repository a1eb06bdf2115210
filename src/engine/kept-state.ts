import { Secrets } from '../secrets.js';
import type { Backend } from './backends.js';
import { copyInto } from './copy.js';
import type { Door, Work } from './door.js';
import type { Algorithm, Primitive } from './engine.js';
import type { Workspace } from './workspace.js';

/** An algorithm's state between calls. It lives in an array of its own, so nothing leaks when it is dropped. */
export class KeptState {
  readonly door: Door;
  readonly #algorithm: Algorithm;
  readonly #variant: number;
  readonly #secrets = new Secrets();
  readonly #bytes: Uint8Array;

  /** `start` runs the steps that create the initial state. */
  constructor(backend: Backend, { algorithm, variant = 0 }: Primitive, start: (workspace: Workspace) => void) {
    this.door = backend.doorTo(algorithm.family);
    this.#algorithm = algorithm;
    this.#variant = variant;
    this.#bytes = this.door.call(algorithm, variant, (workspace) => {
      start(workspace);
      return this.#secrets.copy(workspace.state());
    });
  }

  check(): void {
    this.#secrets.check();
  }

  get bytes(): Uint8Array {
    this.check();
    return this.#bytes;
  }

  /** Runs `work` on a copy of the state, so the state does not change. */
  use<Result, Argument = undefined>(work: Work<Result, Argument>, argument?: Argument): Result {
    return this.door.call(this.#algorithm, this.#variant, work, argument, this.bytes);
  }

  destroy(): void {
    this.#secrets.wipe();
  }
}

/** A state that advances from call to call, such as a keystream's or a hash's. */
export class MovingState extends KeptState {
  #isMoving = false;

  /** Throws `DESTROYED` also after an `advance` that was cut off, since its caller cannot know where the state stands. */
  override check(): void {
    if (this.#isMoving) this.destroy();
    super.check();
  }

  /** Runs `work` on the state, and saves the new state. If this throws, the state is either unchanged or destroyed. */
  advance(work: (workspace: Workspace) => void): void {
    const { bytes } = this;
    this.use((workspace) => {
      work(workspace);
      const moved = workspace.state();
      this.#isMoving = true;
      copyInto(bytes, moved);
    });
    this.#isMoving = false;
  }
}
