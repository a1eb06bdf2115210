// BIP 173, without its limit on length. A list of post-quantum recipients has megabytes, so the loops are tight.
import { wipe, withSecrets } from '../secrets.js';

const ALPHABET = 'qpzry9x8gf2tvdw0s3jn54khce6mua7l';
/** 255 for a character outside the alphabet. */
const DIGITS = /* @__PURE__ */ Uint8Array.from({ length: 128 }, (_, code) =>
  ALPHABET.indexOf(String.fromCharCode(code)),
);
const CHECKSUM_LENGTH = 6;

function addDigit(sum: number, digit: number): number {
  const top = sum >> 25;
  return (
    ((sum & 0x1ffffff) << 5) ^
    digit ^
    (0x3b6a57b2 & -(top & 1)) ^
    (0x26508e6d & -((top >> 1) & 1)) ^
    (0x1ea119fa & -((top >> 2) & 1)) ^
    (0x3d4233dd & -((top >> 3) & 1)) ^
    (0x2a1462b3 & -(top >> 4))
  );
}

function checksum(prefix: string, digits: Uint8Array): number {
  let sum = 1;
  for (let i = 0; i < prefix.length; i++) sum = addDigit(sum, prefix.charCodeAt(i) >> 5);
  sum = addDigit(sum, 0);
  for (let i = 0; i < prefix.length; i++) sum = addDigit(sum, prefix.charCodeAt(i) & 31);
  for (let i = 0; i < digits.length; i++) sum = addDigit(sum, digits[i]);
  return sum ^ 1;
}

/** Writes the whole groups, and returns the bits that are left, filled with zeros to one more group. */
function regroup(values: Uint8Array, fromBits: number, groups: Uint8Array, toBits: number): number {
  const mask = (1 << toBits) - 1;
  let pending = 0;
  let count = 0;
  for (let i = 0, at = 0; i < values.length; i++) {
    pending = ((pending << fromBits) | values[i]) & 0xffff;
    for (count += fromBits; count >= toBits; count -= toBits) groups[at++] = (pending >> (count - toBits)) & mask;
  }
  return (pending << (toBits - count)) & mask;
}

/** In lower case, as `prefix` must be. */
export function toBech32(prefix: string, bytes: Uint8Array): string {
  return withSecrets((secrets) => {
    const count = Math.ceil((8 * bytes.length) / 5);
    const digits = secrets.hold(new Uint8Array(count + CHECKSUM_LENGTH));
    const rest = regroup(bytes, 8, digits, 5);
    if (bytes.length % 5 > 0) digits[count - 1] = rest;
    const sum = checksum(prefix, digits);
    for (let i = 0; i < CHECKSUM_LENGTH; i++) digits[count + i] = (sum >> (25 - 5 * i)) & 31;
    return digits.reduce((text, digit) => text + ALPHABET[digit], `${prefix}1`);
  });
}

/** The prefix in lower case and the bytes, or what is wrong with the text. */
export function fromBech32(text: string): { prefix: string; bytes: Uint8Array } | string {
  if (/[^!-~]/.test(text)) return 'it holds a space or a character that no key has';
  const lower = text.toLowerCase();
  if (text !== lower && text !== text.toUpperCase()) return 'it mixes upper and lower case';
  const prefix = lower.slice(0, Math.max(0, lower.lastIndexOf('1')));
  return withSecrets((secrets) => {
    const digits = secrets.hold(new Uint8Array(Math.max(0, lower.length - prefix.length - 1)));
    for (let i = 0; i < digits.length; i++) digits[i] = DIGITS[lower.charCodeAt(prefix.length + 1 + i)];
    if (digits.length < CHECKSUM_LENGTH || digits.includes(255) || checksum(prefix, digits) !== 0) {
      return 'its checksum is wrong, so a character is wrong, missing or extra';
    }
    const bits = 5 * (digits.length - CHECKSUM_LENGTH);
    const bytes = new Uint8Array(bits >> 3);
    const rest = regroup(digits.subarray(0, -CHECKSUM_LENGTH), 5, bytes, 8);
    if (bits % 8 <= 4 && rest === 0) return { prefix, bytes };
    wipe(bytes);
    return 'it ends in stray bits';
  });
}
