// The chain of messages in libsodium's crypto_secretstream_xchacha20poly1305.
import { MESSAGE_TAG, MUST_REKEY, OTHER_TAG, STEP_PERFORM, STEP_SET_KEY, STEP_START } from '../../generated/layout.js';
import { secretstream, secretstreamRekey } from '../../generated/secretstream.js';
import type { Backend } from '../backends.js';
import type { Direction } from '../engine.js';
import { KeptState } from '../kept-state.js';
import { bodySteps } from './aead.js';

export const HEADER_BYTES = 24;
export const OVERHEAD_BYTES = 17;
export const MESSAGE = 0;
export const FINAL = 3;

export class MessageChain {
  readonly state: KeptState;

  constructor(backend: Backend, key: Uint8Array, header: Uint8Array) {
    this.state = new KeptState(backend, { algorithm: secretstream }, (workspace) => {
      workspace.setKey(key);
      workspace.setNonce(header);
      workspace.run(STEP_SET_KEY);
    });
  }

  seal(tag: number, plaintext: Uint8Array, message: Uint8Array): void {
    message[0] = this.#advance('seal', tag, plaintext, message.subarray(1)) as number;
  }

  /** The message's tag, or nothing for a forgery. */
  open(message: Uint8Array, plaintext: Uint8Array): number | undefined {
    return this.#advance('open', message[0], message.subarray(1), plaintext);
  }

  /** Returns the tag's other form: encrypted if it was given plain, and the reverse. */
  #advance(direction: Direction, tag: number, input: Uint8Array, output: Uint8Array): number | undefined {
    let otherTag: number | undefined;
    this.state.advance((workspace) => {
      workspace.set(MESSAGE_TAG, tag);
      // A forgery leaves the chain where it was.
      if (!workspace.process(STEP_START | bodySteps(direction), input, output))
        return workspace.loadState(this.state.bytes);
      otherTag = workspace.get(OTHER_TAG);
      if (workspace.get(MUST_REKEY) === 0) return;
      workspace.switchTo(secretstreamRekey);
      workspace.run(STEP_PERFORM);
    });
    return otherTag;
  }
}
