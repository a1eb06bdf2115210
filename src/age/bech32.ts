// BIP 173, without its limit on length.

const ALPHABET = 'qpzry9x8gf2tvdw0s3jn54khce6mua7l';
const GENERATOR = [0x3b6a57b2, 0x26508e6d, 0x1ea119fa, 0x3d4233dd, 0x2a1462b3];
const CHECKSUM_LENGTH = 6;

function checksum(prefix: string, digits: readonly number[]): number {
  const codes = Array.from(prefix, (character) => character.charCodeAt(0));
  let sum = 1;
  for (const digit of [...codes.map((code) => code >> 5), 0, ...codes.map((code) => code & 31), ...digits]) {
    const top = sum >> 25;
    sum = ((sum & 0x1ffffff) << 5) ^ digit;
    for (let bit = 0; bit < 5; bit++) sum ^= GENERATOR[bit] & -((top >> bit) & 1);
  }
  return sum ^ 1;
}

/** A last partial group is filled with zeros. */
function regroup(values: Iterable<number>, fromBits: number, toBits: number): number[] {
  const groups: number[] = [];
  const mask = (1 << toBits) - 1;
  let pending = 0;
  let count = 0;
  for (const value of values) {
    pending = ((pending << fromBits) | value) & 0xffff;
    for (count += fromBits; count >= toBits; count -= toBits) groups.push((pending >> (count - toBits)) & mask);
  }
  if (count > 0) groups.push((pending << (toBits - count)) & mask);
  return groups;
}

/** In lower case, as `prefix` must be. */
export function toBech32(prefix: string, bytes: Uint8Array): string {
  const digits = regroup(bytes, 8, 5);
  const sum = checksum(prefix, [...digits, ...Array<number>(CHECKSUM_LENGTH).fill(0)]);
  for (let shift = 25; shift >= 0; shift -= 5) digits.push((sum >> shift) & 31);
  return `${prefix}1${digits.map((digit) => ALPHABET[digit]).join('')}`;
}

/** The prefix in lower case and the bytes, or what is wrong with the text. */
export function fromBech32(text: string): { prefix: string; bytes: Uint8Array } | string {
  if (/[^!-~]/.test(text)) return 'it holds a space or a character that no key has';
  const lower = text.toLowerCase();
  if (text !== lower && text !== text.toUpperCase()) return 'it mixes upper and lower case';
  const prefix = lower.slice(0, Math.max(0, lower.lastIndexOf('1')));
  const digits = Array.from(lower.slice(prefix.length + 1), (character) => ALPHABET.indexOf(character));
  if (digits.length < CHECKSUM_LENGTH || checksum(prefix, digits) !== 0 || digits.includes(-1)) {
    return 'its checksum is wrong, so a character is wrong, missing or extra';
  }
  const bits = 5 * (digits.length - CHECKSUM_LENGTH);
  const values = regroup(digits.slice(0, -CHECKSUM_LENGTH), 5, 8);
  if (bits % 8 > 4 || (bits % 8 > 0 && values.pop() !== 0)) return 'it ends in stray bits';
  return { prefix, bytes: Uint8Array.from(values) };
}
