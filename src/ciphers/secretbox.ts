import { aliasing } from '../engine/aliasing.js';
import { coreFor } from '../engine/backends.js';
import { copyInto } from '../engine/copy.js';
import type { Core } from '../engine/core.js';
import { DECRYPT, ENCRYPT, SET_KEY, START, TAG, TAG_BYTES, VERIFY } from '../engine/layout.js';
import { SnowmeltError } from '../errors.js';
import { secretbox as algorithm } from '../generated/salsa.js';
import { asBytes, asSized, type Bytes, NO_BYTES } from '../input/bytes.js';
import { asOptions } from '../input/options.js';
import { allocate, outputFor } from '../input/output.js';
import type { OutputOptions } from './types.js';

/** NaCl's XSalsa20-Poly1305, with a 32-byte key and a 24-byte nonce. Never use a nonce twice with one key. */
export interface Secretbox {
  /** Returns the tag, then the ciphertext. */
  seal(key: Uint8Array, nonce: Uint8Array, plaintext: Bytes, options?: OutputOptions): Uint8Array<ArrayBuffer>;
  /** Returns the plaintext, or throws `AUTH_FAILED`. */
  open(key: Uint8Array, nonce: Uint8Array, sealed: Bytes, options?: OutputOptions): Uint8Array<ArrayBuffer>;
}

const OUT = ['out'];

function withKey<Result>(key: unknown, nonce: unknown, work: (core: Core) => Result): Result {
  const core = coreFor(algorithm.family);
  try {
    core.begin(algorithm, 20);
    core.setKey(asSized('key', key, [32]));
    core.setNonce(asSized('nonce', nonce, [24]));
    return work(core);
  } finally {
    core.wipe();
  }
}

function seal(key: unknown, nonce: unknown, plaintext: unknown, options?: unknown): Uint8Array<ArrayBuffer> {
  const { out } = asOptions(options, OUT);
  const input = asBytes('plaintext', plaintext);
  const output = outputFor(out, TAG_BYTES + input.length);
  withKey(key, nonce, (core) => {
    core.process(SET_KEY | START | ENCRYPT, input, output.subarray(TAG_BYTES));
    core.process(TAG, NO_BYTES, output.subarray(0, TAG_BYTES));
  });
  return output;
}

function open(key: unknown, nonce: unknown, sealed: unknown, options?: unknown): Uint8Array<ArrayBuffer> {
  const { out } = asOptions(options, OUT);
  const input = asBytes('sealed', sealed);
  if (input.length < TAG_BYTES) {
    throw new SnowmeltError('AUTH_FAILED', `sealed has ${input.length} bytes, too few for a tag.`);
  }
  const output = outputFor(out, input.length - TAG_BYTES);
  // A forgery must not overwrite the input, or show in memory that another thread reads.
  const draft = out === undefined || aliasing(input, output) === 'apart' ? output : allocate(output.length);
  const authentic = withKey(key, nonce, (core) => {
    core.process(SET_KEY | START | DECRYPT, input.subarray(TAG_BYTES), draft);
    return core.process(VERIFY, input.subarray(0, TAG_BYTES));
  });
  if (authentic && draft !== output) copyInto(output, draft);
  if (!authentic || draft !== output) draft.fill(0);
  if (authentic) return output;
  throw new SnowmeltError('AUTH_FAILED', 'The tag is wrong: the data is damaged, or the key or nonce differs.');
}

export const secretbox: Secretbox = /* @__PURE__ */ Object.freeze({ seal, open });
