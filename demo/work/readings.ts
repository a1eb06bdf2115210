// A printout does not say whether 12 is hex or decimal, a value or a row's number. So every likely reading is tried.
import { fromHex, hexWord } from '../trace/words.js';
import type { Printout } from './printout.js';

export interface Value {
  /** Negative if it was printed as a signed number. */
  readonly number: number;
  readonly printed: string;
}

type Line = readonly string[];

const isCount = (token: string): boolean => /^(0x)?0*[\da-f]{1,3}$/i.test(token);
const isBinary = (token: string): boolean => /^(0b)?[01]+$/i.test(token);
const countsUp = (tokens: Line): boolean =>
  [10, 16].some((radix) => tokens.every((token, i) => parse(token, radix) === parse(tokens[0], radix) + i));
const isRuler = (line: Line): boolean => line.length >= 4 && line.every(isCount) && countsUp(line);
const withoutFirst = (line: Line): Line => (line.length > 1 && isCount(line[0]) ? line.slice(1) : line);

/** Ways to drop the row numbers and offsets that no colon gives away. */
const TRIMS: readonly ((line: Line) => Line)[] = [
  (line) => line,
  (line) => (line.length % 2 === 1 || line.length === 2 ? withoutFirst(line) : line),
  withoutFirst,
  (line) => withoutFirst(withoutFirst(line)),
  (line) => {
    const labels = line.filter((_, i) => i % 2 === 0);
    return labels.every(isCount) && countsUp(labels) && line.length > 1 ? line.filter((_, i) => i % 2) : line;
  },
];

function parse(token: string, radix: number): number {
  if (token[0] === '-') return Number(token);
  if (radix === 2) return isBinary(token) ? Number.parseInt(token.replace(/^0b/i, ''), 2) : parse(token, 16);
  // C widens a signed char before it prints it.
  if (/^(0x)?f{6}[89a-f][\da-f]$/i.test(token)) return Number.parseInt(token, 16) | 0;
  return Number.parseInt(token, /^0x/i.test(token) ? 16 : radix);
}

/** Whether a token is bytes with nothing between them. */
function isRun(token: string, radix: number): boolean {
  if (/^0x/i.test(token)) return [34, 66, 130].includes(token.length);
  return radix === 16 && token.length % 2 === 0 && token.length >= 16;
}

/** Too long for a word, and not whole bytes: the program's numbers overflow, so its other long ones are no runs. */
const isOvergrown = (token: string): boolean => token.length > 12 && token.length % 2 === 1;

function valuesOf(line: Line, preferred: number, hasRuns: boolean): Value[] {
  const looksHex = line.some((token) => /^[\da-f]*[a-f]|^0\d{7}/i.test(token));
  const radix = preferred === 10 && looksHex ? 16 : preferred;
  return line.flatMap((printed, i): Value[] => {
    if (hasRuns && isRun(printed, radix))
      return fromHex(printed.replace(/^0x/i, '')).map((number) => ({ number, printed: hexWord(number, 2) }));
    // As in "0x61707865 (1634760805)", or the other way round.
    const isSameInHex = (other = ''): boolean => /^0x/i.test(other) && Number(other) === Number(printed);
    const isEcho = /^\d+$/.test(printed) && [line[i - 1], line[i + 1]].some(isSameInHex);
    return isEcho ? [] : [{ number: parse(printed, radix), printed }];
  });
}

/** The plainest come first. */
export function readingsOf({ lines }: Printout): Value[][] {
  const tokens = lines.flat();
  const hasRuns = !tokens.some(isOvergrown);
  const mayBeBinary =
    tokens.some((token) => !isCount(token)) && tokens.every((token) => isBinary(token) || isCount(token));
  const radices = mayBeBinary ? [16, 10, 2] : [16, 10];
  const readings = [lines, lines.filter((line) => !isRuler(line))].flatMap((kept) =>
    TRIMS.flatMap((trim) => radices.map((radix) => kept.flatMap((line) => valuesOf(trim(line), radix, hasRuns)))),
  );
  const distinct = new Map(readings.map((values) => [values.map(({ number }) => number).join(), values]));
  return [...distinct.values()].filter(({ length }) => length > 0);
}
