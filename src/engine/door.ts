import type { Algorithm, Engine } from './engine.js';
import { interrupted, Workspace } from './workspace.js';

export type Work<Result, Argument> = (workspace: Workspace, argument: Argument) => Result;

/**
 * The only way to the C code of one engine. Everyone shares its workspace, so a call must find it clean and have
 * it alone. Neither can be taken for granted: a stack overflow or a `vm` timeout can cut a call off with no
 * `finally`, and a getter on an argument can call the library again.
 */
export class Door {
  readonly engine: Engine;
  readonly #workspace: Workspace;
  #isOpen = false;
  #callsBegun = 0;

  constructor(engine: Engine) {
    this.engine = engine;
    this.#workspace = new Workspace(engine);
  }

  /**
   * `work` may not keep the workspace, or any view of it. It is given `argument`, which spares a short message
   * the cost of a closure, and finds `state` loaded.
   */
  call<Result, Argument = undefined>(
    { id }: Pick<Algorithm, 'id'>,
    variant: number,
    work: Work<Result, Argument>,
    argument?: Argument,
    state?: Uint8Array,
  ): Result {
    const workspace = this.#workspace;
    // An earlier call never ended, or this one is inside it. If it goes on, C refuses its wiped request.
    if (this.#isOpen) workspace.wipeAll();
    this.#isOpen = true;
    const number = (this.#callsBegun + 1) & 0xffffff;
    this.#callsBegun = number;
    try {
      workspace.begin(id, variant);
      if (state !== undefined) workspace.loadState(state);
      const result = work(workspace, argument as Argument);
      if (number !== this.#callsBegun) throw interrupted();
      return result;
    } finally {
      workspace.wipe();
      this.#isOpen = false;
    }
  }
}
