// The chain of messages in libsodium's crypto_secretstream_xchacha20poly1305.
import {
  KEPT_BYTES,
  MESSAGE_TAG,
  MUST_REKEY,
  OTHER_TAG,
  STATE_BYTES,
  STEP_ABSORB,
  STEP_DECRYPT,
  STEP_PERFORM,
  STEP_SET_KEY,
  STEP_START,
} from '../../generated/layout.js';
import { secretstream, secretstreamRekey } from '../../generated/secretstream.js';
import { withSecrets } from '../../secrets.js';
import type { Backend } from '../backends.js';
import type { Direction } from '../engine.js';
import { MovingState } from '../kept-state.js';
import type { Workspace } from '../workspace.js';
import { bodySteps } from './aead.js';

export const HEADER_BYTES = 24;
export const OVERHEAD_BYTES = 17;
export const MESSAGE = 0;
/** The highest of libsodium's four tags. */
export const FINAL = 3;

/** Returns the steps that are still to be taken before the text. */
function beginMessage(workspace: Workspace, tag: number, aad: Uint8Array): number {
  workspace.set(MESSAGE_TAG, tag);
  if (aad.length === 0) return STEP_START;
  workspace.process(STEP_START | STEP_ABSORB, aad);
  return 0;
}

function rekey(workspace: Workspace): void {
  workspace.switchTo(secretstreamRekey);
  workspace.run(STEP_PERFORM);
}

export class MessageChain {
  readonly state: MovingState;

  constructor(backend: Backend, key: Uint8Array, header: Uint8Array) {
    this.state = new MovingState(backend, { algorithm: secretstream }, (workspace) => {
      workspace.setKey(key);
      workspace.setNonce(header);
      workspace.run(STEP_SET_KEY);
    });
  }

  seal(tag: number, aad: Uint8Array, plaintext: Uint8Array, message: Uint8Array): void {
    message[0] = this.#advance('seal', tag, aad, plaintext, message.subarray(1)) as number;
  }

  /** Returns the message's tag, or undefined for a forgery. */
  open(aad: Uint8Array, message: Uint8Array, plaintext: Uint8Array): number | undefined {
    return this.#advance('open', message[0], aad, message.subarray(1, plaintext.length + OVERHEAD_BYTES), plaintext);
  }

  rekey(): void {
    this.state.advance(rekey);
  }

  /**
   * Looks for an authentic, non-final message that ends in the last 17 bytes of `bytes`, and returns its length. The
   * chain's state does not change. The candidates' common prefix is decrypted only once, which overwrites `scratch`
   * with plaintext.
   */
  findShortMessage(aad: Uint8Array, bytes: Uint8Array, scratch: Uint8Array): number | undefined {
    const shortest = Math.max(OVERHEAD_BYTES, bytes.length - OVERHEAD_BYTES);
    const common = shortest - OVERHEAD_BYTES - ((shortest - OVERHEAD_BYTES) % 64);
    return this.state.use((workspace) =>
      withSecrets((secrets) => {
        const steps = beginMessage(workspace, bytes[0], aad) | STEP_DECRYPT;
        workspace.process(steps, bytes.subarray(1, 1 + common), scratch.subarray(0, common));
        workspace.set(KEPT_BYTES, STATE_BYTES);
        const midway = secrets.copy(workspace.state());
        for (let length = shortest; length < bytes.length; length++) {
          workspace.loadState(midway);
          const rest = bytes.subarray(1 + common, length);
          if (workspace.process(bodySteps('open'), rest, scratch.subarray(common, length - OVERHEAD_BYTES)))
            return workspace.get(OTHER_TAG) === FINAL ? undefined : length;
        }
        return undefined;
      }),
    );
  }

  /** Returns the tag's other form: encrypted if it was given plain, and the reverse. */
  #advance(
    direction: Direction,
    tag: number,
    aad: Uint8Array,
    input: Uint8Array,
    output: Uint8Array,
  ): number | undefined {
    let otherTag: number | undefined;
    this.state.advance((workspace) => {
      // A forgery leaves the chain where it was.
      if (!workspace.process(beginMessage(workspace, tag, aad) | bodySteps(direction), input, output))
        return workspace.loadState(this.state.bytes);
      otherTag = workspace.get(OTHER_TAG);
      if (workspace.get(MUST_REKEY) !== 0) rekey(workspace);
    });
    return otherTag;
  }
}
