import { aliasing } from '../engine/aliasing.js';
import { currentBackend } from '../engine/backends.js';
import { copyInto } from '../engine/copy.js';
import { TAG_BYTES } from '../engine/engine.js';
import { openBox, sealBox } from '../engine/operations/secretbox.js';
import { SnowmeltError } from '../errors.js';
import { asBytes, asSized, type Bytes } from '../input/bytes.js';
import { asOptions } from '../input/options.js';
import { allocate, outputFor } from '../input/output.js';
import { wipe } from '../secrets.js';
import type { OutputOptions } from './types.js';

/** NaCl's XSalsa20-Poly1305, with a 32-byte key and a 24-byte nonce. Never use a nonce twice with one key. */
export interface Secretbox {
  /** Returns the tag, then the ciphertext. */
  seal(key: Uint8Array, nonce: Uint8Array, plaintext: Bytes, options?: OutputOptions): Uint8Array<ArrayBuffer>;
  /** Returns the plaintext, or throws `AUTH_FAILED`. */
  open(key: Uint8Array, nonce: Uint8Array, sealed: Bytes, options?: OutputOptions): Uint8Array<ArrayBuffer>;
}

const OUT = ['out'];
const KEY_LENGTHS = [32];
const NONCE_LENGTHS = [24];

function seal(key: unknown, nonce: unknown, plaintext: unknown, options?: unknown): Uint8Array<ArrayBuffer> {
  const { out } = asOptions(options, OUT);
  const input = asBytes('plaintext', plaintext);
  const output = outputFor(out, TAG_BYTES + input.length);
  sealBox(currentBackend(), asSized('key', key, KEY_LENGTHS), asSized('nonce', nonce, NONCE_LENGTHS), input, output);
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
  const authentic = openBox(
    currentBackend(),
    asSized('key', key, KEY_LENGTHS),
    asSized('nonce', nonce, NONCE_LENGTHS),
    input,
    draft,
  );
  if (authentic && draft !== output) copyInto(output, draft);
  if (!authentic || draft !== output) wipe(draft);
  if (authentic) return output;
  throw new SnowmeltError('AUTH_FAILED', 'The tag is wrong: the data is damaged, or the key or nonce differs.');
}

export const secretbox: Secretbox = /* @__PURE__ */ Object.freeze({ seal, open });
