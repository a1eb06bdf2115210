// Canonical base64, with lookup tables. It is not constant time, and is used only for ciphertext, the text of SSH keys,
// and stored password hashes.
import { wipe } from '../secrets.js';
import { asciiOf } from './ascii.js';

const ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
const CHARACTERS = /* @__PURE__ */ Uint8Array.from(ALPHABET, (character) => character.charCodeAt(0));
const VALUES = /* @__PURE__ */ Int8Array.from({ length: 256 }, (_, code) => CHARACTERS.indexOf(code));

/** Writes four characters for every three bytes from `start` to `end`, and returns where it stopped. */
export function encodeGroups(bytes: Uint8Array, start: number, end: number, text: Uint8Array, at: number): number {
  let to = at;
  for (let from = start; from < end; from += 3, to += 4) {
    const group = (bytes[from] << 16) | (bytes[from + 1] << 8) | bytes[from + 2];
    text[to] = CHARACTERS[group >> 18];
    text[to + 1] = CHARACTERS[(group >> 12) & 63];
    text[to + 2] = CHARACTERS[(group >> 6) & 63];
    text[to + 3] = CHARACTERS[group & 63];
  }
  return to;
}

/**
 * Decodes every four characters from `start` to `end` into three bytes, and can work in place. Returns false if a
 * character is not in the alphabet.
 */
export function decodeGroups(text: Uint8Array, start: number, end: number, bytes: Uint8Array, at: number): boolean {
  let signs = 0;
  for (let from = start, to = at; from < end; from += 4, to += 3) {
    const group =
      (VALUES[text[from]] << 18) |
      (VALUES[text[from + 1]] << 12) |
      (VALUES[text[from + 2]] << 6) |
      VALUES[text[from + 3]];
    bytes[to] = group >> 16;
    bytes[to + 1] = group >> 8;
    bytes[to + 2] = group;
    signs |= group;
  }
  return signs >= 0;
}

/** Encodes as base64 without padding. */
export function toBase64(bytes: Uint8Array): string {
  const length = Math.ceil((4 * bytes.length) / 3);
  const codes = new Uint8Array(length + 3);
  // A short last group reads past the end, which gives zero bits.
  encodeGroups(bytes, 0, bytes.length, codes, 0);
  const text = asciiOf(codes.subarray(0, length));
  wipe(codes);
  return text;
}

/** Decodes base64 without padding. Returns undefined unless the text is exactly what `toBase64` would write. */
export function fromBase64(text: string): Uint8Array | undefined {
  const codes = new Uint8Array(4 * Math.ceil(text.length / 4)).fill(CHARACTERS[0]);
  const length = Math.floor((3 * text.length) / 4);
  // Clamps to 255, so that a character above that cannot wrap around to a valid one.
  for (let i = 0; i < text.length; i++) codes[i] = Math.min(text.charCodeAt(i), 255);
  const isCanonical =
    text.length % 4 !== 1 && decodeGroups(codes, 0, codes.length, codes, 0) && !(text.length % 4 && codes[length]);
  const bytes = isCanonical ? codes.slice(0, length) : undefined;
  wipe(codes);
  return bytes;
}

export const toPaddedBase64 = (bytes: Uint8Array): string =>
  toBase64(bytes).padEnd(4 * Math.ceil(bytes.length / 3), '=');

/** Decodes base64 with or without padding. */
export const fromPaddedBase64 = (text: string): Uint8Array | undefined => fromBase64(text.replace(/==?$/, ''));
