import { STEP_ABSORB, STEP_SET_KEY, STEP_SQUEEZE, STEP_START } from '../../generated/layout.js';
import type { Backend } from '../backends.js';
import type { Algorithm } from '../engine.js';
import { KeptState } from '../kept-state.js';
import type { Workspace } from '../workspace.js';

/** Its block is twice as long as its digest. */
export interface Sha2 {
  readonly algorithm: Algorithm;
  readonly digestBytes: number;
}

/** With a key, of one block at most, the hash is an HMAC. */
function begin(workspace: Workspace, key: Uint8Array | undefined): void {
  if (key) workspace.setKey(key);
  workspace.run(key ? STEP_SET_KEY : STEP_START);
}

function end(workspace: Workspace, { digestBytes }: Sha2): Uint8Array {
  workspace.run(STEP_SQUEEZE, 0, digestBytes);
  return workspace.window(digestBytes).slice();
}

export function sha2(backend: Backend, hash: Sha2, parts: readonly Uint8Array[], key?: Uint8Array): Uint8Array {
  return backend.doorTo(hash.algorithm.family).call(hash.algorithm, 0, (workspace) => {
    begin(workspace, key);
    for (const part of parts) workspace.process(STEP_ABSORB, part);
    return end(workspace, hash);
  });
}

/** The same, for a message that comes over several turns. */
export class RunningSha2 {
  readonly #hash: Sha2;
  readonly #state: KeptState;

  constructor(backend: Backend, hash: Sha2, key?: Uint8Array) {
    this.#hash = hash;
    this.#state = new KeptState(backend, hash, (workspace) => begin(workspace, key));
  }

  absorb(data: Uint8Array): void {
    this.#state.advance((workspace) => workspace.process(STEP_ABSORB, data));
  }

  digest(): Uint8Array {
    return this.#state.use((workspace) => end(workspace, this.#hash));
  }

  destroy(): void {
    this.#state.destroy();
  }
}
