// Compares the printed keystream and ciphertext with a program's.
import { fromHex, hexWord, type Words, xorAll } from '../trace/words.js';
import { MOST_BYTES, type Program } from './exercise.js';
import { stemOf } from './lines.js';
import type { ReadLine } from './roles.js';
import type { Difference } from './verdict.js';

/** The keystream or the ciphertext, from its first byte. A printout may hold either more than once. */
export interface Listing {
  readonly role: 'keystream' | 'ciphertext';
  readonly lines: ReadLine[];
  digits: string;
}

export function listingsOf(lines: readonly ReadLine[]): Listing[] {
  const listings: Listing[] = [];
  const titleOf = ({ section }: ReadLine): string =>
    `${[section?.heading, section?.lines[0]].map((line) => line && stemOf(line))}`;
  for (const line of lines) {
    const { role, digits, notation } = line;
    if ((role !== 'keystream' && role !== 'ciphertext') || digits === '') continue;
    const open = listings.findLast((listing) => listing.role === role);
    const startsAgain =
      open?.digits.startsWith(digits.slice(0, 8).padEnd(8)) || /\b(got|actual|mine|my)\b/.test(line.label);
    const isCopy =
      open && startsAgain && (notation !== open.lines[0].notation || titleOf(line) !== titleOf(open.lines[0]));
    if (open === undefined || isCopy) listings.push({ role, lines: [line], digits });
    else {
      open.lines.push(line);
      open.digits += digits;
    }
  }
  return listings;
}

/** What the program prints in the listing's place, in whole blocks, up to the first that differs. */
export function expectedFor({ role, digits }: Listing, { block, spell }: Program, message: Words): string {
  const { length } = block(0).keystream;
  const end = role === 'ciphertext' ? message.length : MOST_BYTES;
  let text = '';
  for (let at = 0; at < end && text.length < digits.length && digits.startsWith(text); at += length) {
    const { keystream } = block(at / length);
    const bytes = role === 'ciphertext' ? xorAll(message.slice(at, at + length), keystream) : keystream;
    text += bytes.map((byte) => spell?.(byte) ?? hexWord(byte, 2)).join('');
  }
  return text;
}

/** The place of the first wrong byte, or -1. */
export const firstWrongByte = ({ digits }: Listing, expected: string): number =>
  [...digits.slice(0, expected.length)].findIndex((digit, i) => digit !== expected[i]) >> 1;

export function differenceIn(listing: Listing, expected: string): Difference {
  const { role, lines, digits } = listing;
  const at = firstWrongByte(listing, expected);
  let [row, rest] = [0, 2 * at];
  while (rest >= lines[row].digits.length) rest -= lines[row++].digits.length;
  const [line, start] = [lines[row], 2 * (at - (at % 64))];
  const [right, yours] = [expected, digits].map((all) => all.slice(start, start + 128).match(/.{1,8}/g) ?? []);
  const text = line.size === 1 ? line.numbers[rest >> 1] : digits.slice(2 * at, 2 * at + 2);
  const fact = `Byte ${at} of the ${role} should be ${expected.slice(2 * at, 2 * at + 2)} in hex.`;
  return { line, text, fact, right, yours };
}

/** What the listing decrypts to, if that is readable text and not just the message with a slip in it. */
export function otherMessageIn({ digits }: Listing, { block }: Program, message: Words): string | undefined {
  const { length } = block(0).keystream;
  const bytes = fromHex(digits.slice(0, 2 * MOST_BYTES)).map(
    (byte, i) => byte ^ block(Math.floor(i / length)).keystream[i % length],
  );
  const text = new TextDecoder().decode(Uint8Array.from(bytes)).replace(/[\0\r\n]{1,2}$/, '');
  const isOther = text.length >= 4 && bytes.filter((byte, i) => byte !== message[i]).length >= 3;
  return isOther && !/(?![\t\r\n])[\p{C}\ufffd]/u.test(text) ? text : undefined;
}
