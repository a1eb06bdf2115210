import type { Algorithm, Engine } from './engine.js';
import { interrupted, Workspace } from './workspace.js';

export type Work<Result, Argument> = (workspace: Workspace, argument: Argument) => Result;

/**
 * The only entry point to the C code of one engine. All calls share its workspace, so each call needs it clean and for
 * itself alone. Neither is guaranteed: a stack overflow or a `vm` timeout can cut a call off without running `finally`,
 * and a getter on an argument can re-enter the library.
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
   * Runs `work` with the workspace, after loading `state` into it. `work` must not keep the workspace, or any view of
   * it. `argument` is passed on to `work`, which saves a short message the cost of a closure.
   */
  call<Result, Argument = undefined>(
    { id }: Pick<Algorithm, 'id'>,
    variant: number,
    work: Work<Result, Argument>,
    argument?: Argument,
    state?: Uint8Array,
  ): Result {
    const workspace = this.#workspace;
    // An earlier call never ended, or this call is nested inside it. If the earlier call continues, C refuses its wiped
    // request.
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
