// Hashes whose digest has a fixed length, and their keyed forms.
import { NONCE_AT, STEP_ABSORB, STEP_SET_KEY, STEP_SQUEEZE, STEP_START } from '../../generated/layout.js';
import { NO_BYTES } from '../../input/bytes.js';
import type { Backend } from '../backends.js';
import type { Algorithm, Primitive } from '../engine.js';
import { MovingState } from '../kept-state.js';
import type { Workspace } from '../workspace.js';

export interface Hash extends Primitive {
  readonly digestBytes: number;
  /** Writes its key and parameters into the request, and returns the step that begins a message. */
  readonly prepare?: (workspace: Workspace) => number;
}

export interface Blake2bParameters {
  readonly key?: Uint8Array | undefined;
  /** `salt` and `personalization` have 16 bytes each. */
  readonly salt?: Uint8Array | undefined;
  readonly personalization?: Uint8Array | undefined;
}

/** The HMAC of a SHA-2 hash, whose block is twice as long as its digest. It reads `key` whenever a message begins. */
export function hmacOf(hash: Hash, key: Uint8Array): Hash {
  const { algorithm, digestBytes } = hash;
  function prepare(workspace: Workspace): number {
    const isLong = key.length > 2 * digestBytes;
    if (isLong) {
      workspace.process(STEP_START | STEP_ABSORB, key);
      workspace.run(STEP_SQUEEZE, 0, digestBytes);
    }
    workspace.setKey(isLong ? workspace.window(digestBytes) : key);
    return STEP_SET_KEY;
  }
  return { algorithm, digestBytes, prepare };
}

export function blake2bOf(algorithm: Algorithm, digestBytes: number, parameters: Blake2bParameters = {}): Hash {
  function prepare(workspace: Workspace): number {
    const { key, salt, personalization } = parameters;
    if (key) workspace.setKey(key);
    if (salt) workspace.setBytes(NONCE_AT, salt);
    if (personalization) workspace.setBytes(NONCE_AT + 16, personalization);
    return STEP_START;
  }
  return { algorithm, variant: digestBytes, digestBytes, prepare };
}

const firstStep = (workspace: Workspace, hash: Hash): number => hash.prepare?.(workspace) ?? STEP_START;

/** Fills `output`, which may be one of the parts, and may be shorter than the digest. There is at least one part. */
export function digestInto<Output extends Uint8Array>(
  backend: Backend,
  hash: Hash,
  parts: readonly Uint8Array[],
  output: Output,
): Output {
  backend.doorTo(hash.algorithm.family).call(hash.algorithm, hash.variant ?? 0, (workspace) => {
    workspace.process(firstStep(workspace, hash) | STEP_ABSORB, parts[0]);
    for (let i = 1; i < parts.length; i++) workspace.process(STEP_ABSORB, parts[i]);
    workspace.runThroughWindow(STEP_SQUEEZE, NO_BYTES, output);
  });
  return output;
}

export function digestOf(backend: Backend, hash: Hash, parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  return digestInto(backend, hash, parts, new Uint8Array(hash.digestBytes));
}

/** A hash of a message that comes over several calls. */
export class RunningHash {
  readonly #state: MovingState;

  constructor(backend: Backend, hash: Hash) {
    this.#state = new MovingState(backend, hash, (workspace) => workspace.run(firstStep(workspace, hash)));
  }

  absorb(data: Uint8Array): void {
    this.#state.advance((workspace) => workspace.process(STEP_ABSORB, data));
  }

  /** Returns the digest of the message so far. The state does not change, so this can be called again. */
  digest(length: number): Uint8Array<ArrayBuffer> {
    const output = new Uint8Array(length);
    this.digestWith(NO_BYTES, output);
    return output;
  }

  /** Writes the digest of the message so far followed by `suffix`. The state does not change. */
  digestWith(suffix: Uint8Array, output: Uint8Array): void {
    this.#state.use((workspace) => {
      workspace.process(STEP_ABSORB, suffix);
      workspace.runThroughWindow(STEP_SQUEEZE, NO_BYTES, output);
    });
  }

  destroy(): void {
    this.#state.destroy();
  }
}
