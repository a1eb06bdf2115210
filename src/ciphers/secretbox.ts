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

/**
 * NaCl's secretbox (XSalsa20-Poly1305): authenticated encryption with a 32-byte key, a 24-byte nonce and a 16-byte tag.
 * The tag comes first, as in libsodium's `crypto_secretbox_easy`. It takes no associated data, so it is not an `Aead`.
 *
 * **Never use a nonce twice with one key**: that reveals plaintext and allows forgery. The nonce is long enough to pick
 * at random, and `withRandomNonce(secretbox)` picks and stores it for you.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { secretbox } from 'snowmelt/salsa';
 *
 * const key = randomBytes(32);
 * const nonce = randomBytes(24);
 * const sealed = secretbox.seal(key, nonce, new TextEncoder().encode('hello'));
 * const plaintext = secretbox.open(key, nonce, sealed);
 * console.log(new TextDecoder().decode(plaintext)); // hello
 * ```
 * @throws `AUTH_FAILED` from `open` if the data is damaged, or the key or nonce differs.
 * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length.
 */
export const secretbox: Secretbox = /* @__PURE__ */ defineSecretbox({
  name: 'secretbox',
  keyLengths: /* @__PURE__ */ Object.freeze([32]),
  nonceLength: 24,
  seal,
  open,
});
