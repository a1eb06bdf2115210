import { coreFor } from '../engine/backends.js';
import { ABSORB, SET_KEY, TAG, TAG_BYTES, VERIFY } from '../engine/layout.js';
import { poly1305 as algorithm } from '../generated/chacha.js';
import { asBytes, asSized, type Bytes, NO_BYTES } from '../input/bytes.js';
import { refuseOptions } from '../input/options.js';

/** A one-time MAC: two tags under one key give that key away. */
export interface Poly1305 {
  tag(oneTimeKey: Uint8Array, data: Bytes): Uint8Array<ArrayBuffer>;
  /** Compares in constant time. A tag of another length is simply wrong. */
  verify(oneTimeKey: Uint8Array, data: Bytes, tag: Bytes): boolean;
}

function authenticate(oneTimeKey: unknown, data: unknown, step: number, given: Uint8Array, made: Uint8Array): boolean {
  const key = asSized('oneTimeKey', oneTimeKey, [32]);
  const message = asBytes('data', data);
  const core = coreFor(algorithm.family);
  try {
    core.begin(algorithm);
    core.setKey(key);
    core.process(SET_KEY | ABSORB, message);
    return (step === TAG || given.length === TAG_BYTES) && core.process(step, given, made);
  } finally {
    core.wipe();
  }
}

export const poly1305: Poly1305 = /* @__PURE__ */ Object.freeze({
  tag(oneTimeKey: unknown, data: unknown, options?: unknown): Uint8Array<ArrayBuffer> {
    refuseOptions(options);
    const tag = new Uint8Array(TAG_BYTES);
    authenticate(oneTimeKey, data, TAG, NO_BYTES, tag);
    return tag;
  },
  verify(oneTimeKey: unknown, data: unknown, tag: unknown, options?: unknown): boolean {
    refuseOptions(options);
    return authenticate(oneTimeKey, data, VERIFY, asBytes('tag', tag), NO_BYTES);
  },
});
