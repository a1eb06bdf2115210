// The chain of messages in libsodium's crypto_secretstream_xchacha20poly1305.
import { SecretState } from '../destroyable.js';
import type { Backend } from '../engine/backends.js';
import { copyInto } from '../engine/copy.js';
import type { Core } from '../engine/core.js';
import { DECRYPT, ENCRYPT, SEEK, SET_KEY, START, TAG, VERIFY } from '../engine/layout.js';
import { secretstream } from '../generated/secretstream.js';

export const HEADER_BYTES = 24;
export const OVERHEAD_BYTES = 17;
export const MESSAGE = 0;
export const FINAL = 3;
const REKEY_BIT = 2;

// As in native/core/secretstream.c.
const OPENING = 256;
const COUNTER_AT = 52;
const OTHER_TAG_AT = 64;

function hasWrapped(state: Uint8Array): boolean {
  return (state[COUNTER_AT] | state[COUNTER_AT + 1] | state[COUNTER_AT + 2] | state[COUNTER_AT + 3]) === 0;
}

export class MessageChain {
  readonly state: SecretState;
  readonly #core: Core;

  constructor(backend: Backend, key: Uint8Array, header: Uint8Array) {
    const core = backend.coreFor(secretstream.family);
    this.#core = core;
    try {
      core.begin(secretstream);
      core.setKey(key);
      core.setNonce(header);
      core.run(SET_KEY);
      this.state = new SecretState(core.state());
    } finally {
      core.wipe();
    }
  }

  seal(tag: number, plaintext: Uint8Array, message: Uint8Array): void {
    message[0] = this.#advance(tag, ENCRYPT | TAG, plaintext, message.subarray(1)) as number;
  }

  /** The message's tag, or nothing for a forgery. */
  open(message: Uint8Array, plaintext: Uint8Array): number | undefined {
    return this.#advance(OPENING + message[0], DECRYPT | VERIFY, message.subarray(1), plaintext);
  }

  /** Returns the tag's other form: encrypted if `variant` has it plain, and the reverse. */
  #advance(variant: number, steps: number, input: Uint8Array, output: Uint8Array): number | undefined {
    const core = this.#core;
    const { bytes } = this.state;
    try {
      core.begin(secretstream, variant);
      core.loadState(bytes);
      if (!core.process(START | steps, input, output)) return undefined;
      const state = core.state();
      const otherTag = state[OTHER_TAG_AT];
      if ((variant < OPENING ? variant : otherTag) & REKEY_BIT || hasWrapped(state)) core.run(SEEK);
      copyInto(bytes, state);
      return otherTag;
    } finally {
      core.wipe();
    }
  }
}
