// BIP 173, without its limit on length. A list of post-quantum recipients has megabytes, so each way is one pass.
import { wipe } from '../secrets.js';

const ALPHABET = 'qpzry9x8gf2tvdw0s3jn54khce6mua7l';
/** -1 for a character outside the alphabet. */
const DIGITS = /* @__PURE__ */ Int8Array.from({ length: 128 }, (_, code) =>
  ALPHABET.indexOf(String.fromCharCode(code)),
);
const CHECKSUM_LENGTH = 6;
const GENERATOR = [0x3b6a57b2, 0x26508e6d, 0x1ea119fa, 0x3d4233dd, 0x2a1462b3];
/** The generator's multiples, by the five bits that leave the sum. */
const MULTIPLES = /* @__PURE__ */ Int32Array.from({ length: 32 }, (_, top) =>
  GENERATOR.reduce((sum, term, bit) => sum ^ (term & -((top >> bit) & 1)), 0),
);

const addDigit = (sum: number, digit: number): number => ((sum & 0x1ffffff) << 5) ^ digit ^ MULTIPLES[sum >> 25];

function sumOfPrefix(prefix: string): number {
  const codes = Array.from(prefix, (character) => character.charCodeAt(0));
  return [...codes.map((code) => code >> 5), 0, ...codes.map((code) => code & 31)].reduce(addDigit, 1);
}

/** In lower case, as `prefix` must be. */
export function toBech32(prefix: string, bytes: Uint8Array): string {
  let text = `${prefix}1`;
  let sum = sumOfPrefix(prefix);
  for (let bit = 0; bit < 8 * bytes.length; bit += 5) {
    const pair = (bytes[bit >> 3] << 8) | (bytes[(bit >> 3) + 1] ?? 0);
    const digit = (pair >> (11 - (bit & 7))) & 31;
    sum = addDigit(sum, digit);
    text += ALPHABET[digit];
  }
  for (let i = 0; i < CHECKSUM_LENGTH; i++) sum = addDigit(sum, 0);
  for (let shift = 25; shift >= 0; shift -= 5) text += ALPHABET[((sum ^ 1) >> shift) & 31];
  return text;
}

/** Fills `bytes` from the digits of `text` that begin at `start`. Returns what is wrong with them, if anything. */
function decodeInto(bytes: Uint8Array, text: string, start: number, prefixSum: number): string | undefined {
  const end = text.length - CHECKSUM_LENGTH;
  let sum = prefixSum;
  let signs = end - start;
  let pending = 0;
  let bits = 0;
  for (let at = start, to = 0; at < text.length; at++) {
    const digit = DIGITS[text.charCodeAt(at)];
    signs |= digit;
    sum = addDigit(sum, digit & 31);
    if (at >= end) continue;
    pending = ((pending << 5) | digit) & 0xfff;
    bits += 5;
    if (bits < 8) continue;
    bits -= 8;
    bytes[to++] = pending >> bits;
  }
  if (signs < 0 || sum !== 1) return 'its checksum is wrong, so a character is wrong, missing or extra';
  return bits > 4 || (pending & ((1 << bits) - 1)) !== 0 ? 'it ends in stray bits' : undefined;
}

/** The prefix in lower case and the bytes, or what is wrong with the text. */
export function fromBech32(text: string): { prefix: string; bytes: Uint8Array } | string {
  if (/[^!-~]/.test(text)) return 'it holds a space or a character that no key has';
  const lower = text.toLowerCase();
  if (text !== lower && text !== text.toUpperCase()) return 'it mixes upper and lower case';
  const prefix = lower.slice(0, Math.max(0, lower.lastIndexOf('1')));
  const start = prefix.length + 1;
  const bytes = new Uint8Array(Math.max(0, (5 * (lower.length - start - CHECKSUM_LENGTH)) >> 3));
  const fault = decodeInto(bytes, lower, start, sumOfPrefix(prefix));
  if (fault === undefined) return { prefix, bytes };
  wipe(bytes);
  return fault;
}
