import { currentBackend } from '../engine/backends.js';
import { TAG_BYTES } from '../engine/engine.js';
import { openBox, sealBox } from '../engine/operations/secretbox.js';
import { SnowmeltError } from '../errors.js';
import { asBytes, asSized } from '../input/bytes.js';
import { asOptions } from '../input/options.js';
import { outputFor } from '../input/output.js';
import { tooShortForTag } from './aead-spec.js';
import { defineSecretbox, type Secretbox } from './secretbox-type.js';

const OUT = ['out'];
const KEY_LENGTHS = [32];
const NONCE_LENGTHS = [24];

const asKey = (key: unknown): Uint8Array => asSized('key', key, KEY_LENGTHS);
const asNonce = (nonce: unknown): Uint8Array => asSized('nonce', nonce, NONCE_LENGTHS);

function seal(key: unknown, nonce: unknown, plaintext: unknown, options?: unknown): Uint8Array<ArrayBuffer> {
  const { out } = asOptions(options, OUT);
  const input = asBytes('plaintext', plaintext);
  const output = outputFor(out, TAG_BYTES + input.length);
  sealBox(currentBackend(), { key: asKey(key), nonce: asNonce(nonce), input, output });
  return output;
}

function open(key: unknown, nonce: unknown, sealed: unknown, options?: unknown): Uint8Array<ArrayBuffer> {
  const { out } = asOptions(options, OUT);
  const input = asBytes('sealed', sealed);
  if (input.length < TAG_BYTES) throw tooShortForTag(input);
  const output = outputFor(out, input.length - TAG_BYTES);
  if (openBox(currentBackend(), { key: asKey(key), nonce: asNonce(nonce), input, output })) return output;
  throw new SnowmeltError('AUTH_FAILED', 'The tag is wrong: the data is damaged, or the key or nonce differs.');
}

export const secretbox: Secretbox = /* @__PURE__ */ defineSecretbox({
  name: 'secretbox',
  keyLengths: /* @__PURE__ */ Object.freeze([32]),
  nonceLength: 24,
  seal,
  open,
});
