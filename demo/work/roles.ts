// Says what each line is: by its label, or else by its values, or else by the line above it.
import { hexBytes, range, spelled, type Words, xorAll } from '../trace/words.js';
import type { Exercise } from './exercise.js';
import { type Line, linesOf, stemOf } from './lines.js';

export const ROLES = ['keystream', 'ciphertext', 'state', 'key', 'nonce', 'message', 'ignored'] as const;
export type Role = (typeof ROLES)[number];

/** Lines that belong together, such as the rows of a state. */
interface Section {
  role: Role;
  readonly heading: Line | undefined;
  readonly lines: Line[];
}

export interface ReadLine extends Line {
  /** Nothing for a line of words that heads no values. */
  readonly role: Role | undefined;
  readonly section: Section | undefined;
}

/** The first that matches a label decides. */
const KEYWORDS: readonly (readonly [Role, RegExp])[] = [
  [
    'ignored',
    /expect|esperad|ожида|reference|should be|want|decrypt|\b(tag|mac|aad|poly\d*|sha-?\d+|md5|commit)\b(?! mask)/,
  ],
  ['ciphertext', /cipher.?text|encrypted|\b(ct|cipher$)\b/],
  ['keystream', /stream|\bks\b|seriali/],
  ['state', /state|round|init|set.?up|sub.?key|schedule|hash|mask|lfsr|fsm|\b(qr|[rt][123])\b|^[ab][\d ]*$/],
  ['message', /plain|message|\b(msg|pt|text)\b/],
  ['key', /key/],
  ['nonce', /nonce|\biv\b/],
];

const roleNamedBy = (line: Line | undefined): Role | undefined =>
  KEYWORDS.find(([, pattern]) => pattern.test(line?.label.replaceAll('_', ' ') ?? ''))?.[0];
const bytesIn = (lines: readonly Line[]): number => lines.reduce((sum, { digits }) => sum + digits.length / 2, 0);
const isHeading = ({ text, label, numbers }: Line): boolean =>
  numbers.length === 0 && (/[:=[{]\s*$/.test(text) || (label.split(' ').length <= 4 && !/:\s*\w/.test(text)));

/** After words, a few numbers are data only if the words say so: "Counter: 1" and "Took 1234567 ns" are prose. */
function isData(line: Line): boolean {
  const { label, numbers, notation } = line;
  if (numbers.length === 0) return false;
  if (!/\p{L}{3}/u.test(label) || /(^| )_$/.test(label) || numbers.length >= 8 || bytesIn([line]) >= 16) return true;
  const [role, all] = [roleNamedBy(line), numbers.join()];
  const isPlainlyHex = notation === 'run' || (/[a-f]/i.test(all) && /\d/.test(all));
  return role !== undefined && (isPlainlyHex || (role !== 'state' && numbers.length > 1));
}

/** Whether the line at `index` goes on with the section. A state's rows may be small, but 16 bytes in a row are not one. */
function continues({ role, lines: above }: Section, lines: readonly Line[], index: number, inputs: Exercise): boolean {
  const [first, line] = [above[0], lines[index]];
  if (![stemOf(first), ''].includes(stemOf(line))) return false;
  if (role === 'key' || role === 'nonce') return bytesIn(above) < inputs[role].length;
  if (role === 'ignored' || (first.size === 4) === (line.size === 4)) return true;
  const ahead = lines.slice(index, index + 16).flatMap(({ values, size }) => (size < 4 ? values : [Number.NaN]));
  return first.size === 4 && (ahead.length < 16 || ahead.slice(0, 16).includes(Number.NaN));
}

/** Makes the function that tells a line's role from its label's role, its values and the role of the line above. */
function roleFinder({ key, nonce, right }: Exercise, message: Words): (line: Line, named?: Role, above?: Role) => Role {
  const keystream = right.block(0).keystream.slice(0, 4);
  const [streamStart, cipherStart] = [keystream, xorAll(message.slice(0, 4), keystream)].map(hexBytes);
  const states = range(8).flatMap((block) => right.block(block).states.filter(({ size }) => size < 4));
  const written = states.flatMap(({ values, size }) =>
    [values, values.toReversed()].map((all) => spelled(all, 2 * size)),
  );
  const inner = written.join().replaceAll(' ', '');
  const roleByLabel = new Map<string, Role>();
  function find({ digits, size, label, values }: Line, named?: Role, above?: Role, before?: Role): Role {
    // Two or three bytes on each line are a table's columns, such as message, keystream and ciphertext.
    if (!above && size === 1 && [2, 3].includes(values.length) && !(named && label)) return 'ignored';
    if (named && (above || named === 'ignored' || named === 'ciphertext')) return above ?? named;
    if (digits.startsWith(streamStart)) return 'keystream';
    // Words do not show in which order a program writes their bytes, so they are a state whatever their label says.
    if (named === 'keystream') return size === 4 ? 'state' : named;
    if (message.length >= (above ? 4 : 1) && digits.startsWith(cipherStart)) return 'ciphertext';
    if (named) return named;
    if (above === 'ignored') return above;
    if (size < 4 && digits === hexBytes(key)) return 'key';
    if (size < 4 && digits === hexBytes(nonce)) return 'nonce';
    if (digits.length >= 32 && inner.includes(digits)) return 'state';
    // Readable text is a message, except for the "expand" that ChaCha's and Salsa20's states start with.
    if (size === 1 && digits.length >= (above ? 32 : 16) && /^(?!65787061)([2-7].)+$/.test(digits)) return 'message';
    return above ?? before ?? (size === 4 ? 'state' : 'keystream');
  }
  // A label that names no role, such as "out", keeps the one that it had before.
  return (line, named, above) => {
    const label = `${stemOf(line)} ${line.size === 4}`;
    const role = find(line, named, above, roleByLabel.get(label));
    if (stemOf(line) !== '') roleByLabel.set(label, role);
    return role;
  };
}

/** `chosen` has the roles that the student picked, by line. A heading's role holds for the lines under it. */
export function readPrintout(
  text: string,
  exercise: Exercise,
  message: Words,
  chosen: readonly Role[] = [],
): ReadLine[] {
  const [lines, roleOf] = [linesOf(text), roleFinder(exercise, message)];
  const sections: Section[] = [];
  let [heading, open]: [Line | undefined, Section | undefined] = [undefined, undefined];
  for (const line of lines) {
    if (!isData(line)) {
      if (stemOf(line) !== '') [heading, open] = [isHeading(line) ? line : undefined, undefined];
      continue;
    }
    const above: Role | undefined = open && continues(open, lines, line.index, exercise) ? open.role : undefined;
    const headed = roleNamedBy(heading);
    const role: Role = roleOf(line, headed === 'ignored' ? headed : (roleNamedBy(line) ?? headed), above);
    // Words above a labelled line are its heading only if they name a role.
    if (stemOf(line).length > 2 && !headed) heading = undefined;
    const section: Section = open && role === above ? open : { role, heading, lines: [] };
    section.lines.push(line);
    for (const { index } of heading ? [heading, line] : [line]) sections[index] = section;
    open = section;
    heading = undefined;
  }
  // Unnamed output that starts wrong, and is exactly as long as the message, was meant as its ciphertext.
  const start = hexBytes(exercise.right.block(0).keystream.slice(0, 1));
  for (const section of new Set(sections.filter(Boolean))) {
    const [first] = section.lines;
    const isUnnamed = section.role === 'keystream' && !roleNamedBy(section.heading) && !roleNamedBy(first);
    if (isUnnamed && bytesIn(section.lines) === message.length && !first.digits.startsWith(start))
      section.role = 'ciphertext';
  }
  return lines.map((line) => {
    const section: Section | undefined = sections[line.index];
    const usual = section
      ? (chosen[section.heading?.index ?? -1] ?? section.role)
      : line.values.length > 0 && 'ignored';
    return { ...line, section, role: usual ? (chosen[line.index] ?? usual) : undefined };
  });
}
