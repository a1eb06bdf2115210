// The verdict on a printout. Only its output can make it right, and a mistake is named only if it prints the same.
import { hexBytes, swapEach, type Words } from '../trace/words.js';
import { type Exercise, MOST_BYTES, type Program } from './exercise.js';
import { differenceIn, expectedFor, firstWrongByte, type Listing, listingsOf, otherMessageIn } from './output.js';
import type { ReadLine } from './roles.js';
import { followStates, printedIn } from './states.js';

/** The first wrong value that was printed. */
export interface Difference {
  readonly line: ReadLine;
  readonly text: string;
  /** A sentence that says why it is wrong. */
  readonly fact: string;
  /** The words around it in hex, as they should be and as far as they were printed. Empty if that is not known. */
  readonly right: readonly string[];
  readonly yours: readonly string[];
}

export type Verdict =
  | { readonly kind: 'right'; readonly proof: Listing; readonly blocks: number }
  /** `contradicted`: the output is right, but a state is not. */
  | { readonly kind: 'wrong' | 'contradicted'; readonly difference: Difference; readonly mistake: string | undefined }
  /** Right as far as it goes: through some `bytes` of output, or else through the `last` state. */
  | { readonly kind: 'unfinished'; readonly bytes: number; readonly last: string | undefined }
  /** The rest can be called neither right nor wrong. */
  | { readonly kind: 'otherInput' | 'tooLong' | 'tooShort' | 'startsAgain'; readonly line: ReadLine }
  | { readonly kind: 'otherMessage'; readonly line: ReadLine; readonly text: string };

function otherInputIn(lines: readonly ReadLine[], { key, nonce }: Exercise): ReadLine | undefined {
  const orders = [1, 2, 4, 32].map((size) => hexBytes([...swapEach(key, size), ...swapEach(nonce, size)])).join();
  return lines.find(({ role, digits }) => (role === 'key' || role === 'nonce') && !orders.includes(digits));
}

function doubtAbout(listing: Listing, later: Listing[], right: Program, message: Words): Verdict | undefined {
  const { role, lines, digits } = listing;
  const expected = expectedFor(listing, right, message);
  const text = expected.startsWith(digits) ? undefined : otherMessageIn(listing, right, message);
  if (text) return { kind: 'otherMessage', line: lines[0], text };
  if (digits.length > expected.length) return { kind: 'tooLong', line: lines[0] };
  // One block twice, under different labels, may be a copy or a counter that is stuck.
  const again = later.find((other) => other.role === role && other.lines[0].notation === lines[0].notation);
  return again && digits === hexBytes(right.block(0).keystream)
    ? { kind: 'startsAgain', line: again.lines[0] }
    : undefined;
}

export function verdictOn(lines: readonly ReadLine[], exercise: Exercise, message: Words): Verdict {
  const otherInput = otherInputIn(lines, exercise);
  if (otherInput) return { kind: 'otherInput', line: otherInput };
  const { right, mistakes } = exercise;
  const [listings, printed] = [listingsOf(lines), printedIn(lines.filter(({ role }) => role === 'state'))];
  const wrongByteIn = (listing: Listing): number => firstWrongByte(listing, expectedFor(listing, right, message));
  const wrong = listings.find((listing) => wrongByteIn(listing) >= 0 && !otherMessageIn(listing, right, message));
  const doubt = listings.map((listing, i) => doubtAbout(listing, listings.slice(i + 1), right, message)).find(Boolean);
  if (doubt && !wrong) return doubt;

  const bytes = Math.min(MOST_BYTES, Math.max(0, ...listings.map(({ digits }) => digits.length >> 1)));
  const whole = { keystream: right.block(0).keystream.length, ciphertext: message.length };
  const blocks = Math.ceil(bytes / whole.keystream);
  const proof = listings.findLast(({ role, digits }) => digits.length >= 2 * whole[role]);
  const { found, explain } = followStates(printed, right, blocks);
  const differences = [explain?.(), wrong && differenceIn(wrong, expectedFor(wrong, right, message))];
  const [difference] = differences.filter((one) => one !== undefined).sort((a, b) => a.line.index - b.line.index);
  const ciphertexts = listings.filter(({ role }) => role === 'ciphertext');
  if (!difference && ciphertexts.length > 0 && ciphertexts.every(({ digits }) => digits.length < 2 * message.length))
    return { kind: 'tooShort', line: ciphertexts[0].lines[0] };
  if (!difference)
    return proof ? { kind: 'right', proof, blocks } : { kind: 'unfinished', bytes, last: found.at(-1)?.name };

  const printsTheSame = (program: Program): boolean =>
    wrong
      ? expectedFor(wrong, program, message).startsWith(wrong.digits)
      : !followStates(printed, program, Math.min(blocks, 1)).explain;
  // Among hundreds of mistakes, one would print a last byte or two by chance.
  const isTelling = !wrong || wrong.digits.length / 2 - wrongByteIn(wrong) >= 4;
  const mistake = Object.keys(mistakes).find((advice) => isTelling && printsTheSame(mistakes[advice]));
  return { kind: proof && !wrong ? 'contradicted' : 'wrong', difference, mistake };
}
