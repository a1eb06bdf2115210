// Bech32 (BIP 173), without its limit on length. Decoding is a tight loop, because a list of post-quantum recipients
// can have megabytes.
import { encodeUtf8 } from '#platform';
import { withSecrets } from '../../../secrets.js';

const ALPHABET = 'qpzry9x8gf2tvdw0s3jn54khce6mua7l';
/** -1 for a character outside the alphabet. */
const DIGITS = /* @__PURE__ */ Int8Array.from({ length: 128 }, (_, code) =>
  ALPHABET.indexOf(String.fromCharCode(code)),
);
const CHECKSUM_LENGTH = 6;
const GENERATOR = [0x3b6a57b2, 0x26508e6d, 0x1ea119fa, 0x3d4233dd, 0x2a1462b3];
/** The generator's multiples, indexed by the five bits that are shifted out of the checksum. */
const MULTIPLES = /* @__PURE__ */ Int32Array.from({ length: 32 }, (_, top) =>
  GENERATOR.reduce((sum, term, bit) => sum ^ (term & -((top >> bit) & 1)), 0),
);

const addDigit = (sum: number, digit: number): number => ((sum & 0x1ffffff) << 5) ^ digit ^ MULTIPLES[sum >> 25];

function sumOfPrefix(prefix: string): number {
  let sum = 1;
  for (let i = 0; i < prefix.length; i++) sum = addDigit(sum, prefix.charCodeAt(i) >> 5);
  sum = addDigit(sum, 0);
  for (let i = 0; i < prefix.length; i++) sum = addDigit(sum, prefix.charCodeAt(i) & 31);
  return sum;
}

/** The result is in lower case. `prefix` must be in lower case too. */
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

/**
 * Turns characters into 5-bit digits, in place. Returns false if a character is not in the alphabet, or the checksum is
 * wrong.
 */
function readDigits(codes: Uint8Array, prefixSum: number): boolean {
  let sum = prefixSum;
  let signs = 0;
  for (let at = 0; at < codes.length; at++) {
    const digit = DIGITS[codes[at]];
    signs |= digit;
    codes[at] = digit;
    sum = addDigit(sum, digit & 31);
  }
  return signs >= 0 && sum === 1;
}

/** A byte spans at most three digits. The checksum follows the data, so reading three never goes past the end. */
function packDigits(digits: Uint8Array, bytes: Uint8Array): void {
  for (let i = 0; i < bytes.length; i++) {
    const at = ((8 * i) / 5) | 0;
    bytes[i] = ((digits[at] << 10) | (digits[at + 1] << 5) | digits[at + 2]) >> (7 - (8 * i - 5 * at));
  }
}

/** Returns the prefix in lower case and the bytes, or else a string that says what is wrong with the text. */
export function fromBech32(text: string): { prefix: string; bytes: Uint8Array } | string {
  if (/[^!-~]/.test(text)) return 'it has a character that is not allowed in a key';
  const lower = text.toLowerCase();
  if (text !== lower && text !== text.toUpperCase()) return 'it mixes upper and lower case';
  const prefix = lower.slice(0, Math.max(0, lower.lastIndexOf('1')));
  return withSecrets((secrets) => {
    const digits = secrets.hold(encodeUtf8(lower.slice(prefix.length + 1)));
    const count = digits.length - CHECKSUM_LENGTH;
    if (count < 0 || !readDigits(digits, sumOfPrefix(prefix))) {
      return 'its checksum is wrong, so a character is wrong, missing or extra';
    }
    const spareBits = (5 * count) % 8;
    if (spareBits > 4 || (digits[count - 1] & ((1 << spareBits) - 1)) > 0) return 'it ends in stray bits';
    const bytes = new Uint8Array((5 * count) >> 3);
    packDigits(digits, bytes);
    return { prefix, bytes };
  });
}
