// Turns printed lines into values: it drops row numbers and rulers, and finds each line's radix and word size.
import { Problem } from '../trace/hex-text.js';
import { fromHex, hexWord, type Words } from '../trace/words.js';
import { type Tokens, tokensOf } from './tokens.js';

export interface Line extends Tokens {
  readonly text: string;
  /** From 0. */
  readonly index: number;
  /** One for each of `numbers`. */
  readonly values: Words;
  /** The bytes in each value: 1, 2 or 4. */
  readonly size: number;
  /** All its values in hex, from left to right. */
  readonly digits: string;
  /** Equal for lines that write their values in the same way. */
  readonly notation: string;
}

const [MOST_CHARACTERS, MOST_PER_LINE, MOST_LINES] = [200_000, 20_000, 3000];

/** What the lines of one list have in common: their label without its numbers. */
export const stemOf = ({ label }: Tokens): string => label.replace(/[\d_\s]/g, '');

const parse = (number = '', radix = 10): number =>
  Number.parseInt(radix === 2 ? number.replace(/^0b/i, '') : number, /^0x/i.test(number) ? 16 : radix);

/** Whether the second line starts with the row number or the offset that comes after the first line's. */
function countsOn({ numbers: [first, ...rest] }: Tokens, line: Tokens | undefined): boolean {
  const steps = rest.length > 0 ? [1, rest.length, 2 * rest.length, 4 * rest.length] : [];
  return [10, 16].some((radix) => steps.includes(parse(line?.numbers[0], radix) - parse(first, radix)));
}

function withoutIndices(lines: readonly Tokens[]): Tokens[] {
  const hasIndex: boolean[] = [];
  for (const [i, line] of lines.entries()) {
    // Two rows of a state, such as 0 0 0 0 and 1 0 0 0, can count on by chance.
    const isClear =
      Number.isInteger(Math.log2(line.numbers.length - 1)) || countsOn(lines[i + 1] ?? line, lines[i + 2]);
    const isFirst = /^(0x)?0*[01]$/.test(line.numbers[0]) && countsOn(line, lines[i + 1]) && isClear;
    hasIndex.push(isFirst || (hasIndex[i - 1] && countsOn(lines[i - 1], line)));
  }
  return lines.map(({ label, numbers }, i) => {
    const counts = numbers.length >= 4 && numbers.every((number, at) => [10, 16].some((r) => parse(number, r) === at));
    const isRuler = counts && (hasIndex[i + 1] || (numbers.length === 4 && lines[i + 1]?.numbers.length === 4));
    // A short number by itself is a length or a count, unless the lines around it have one value each too.
    const isAlone = [lines[i - 1], lines[i + 1]].every((other) => !/^\w{1,10}$/.test(`${other?.numbers ?? ''}`));
    const isCount = label === '' && /^[1-9]\d{0,5}$/.test(`${numbers}`) && isAlone;
    return { label, numbers: isRuler || isCount ? [] : numbers.slice(Number(hasIndex[i] ?? 0)) };
  });
}

/** Nothing if the digits do not tell. */
function radixShownBy({ numbers }: Tokens): number | undefined {
  const has = (pattern: RegExp): boolean => numbers.some((number) => pattern.test(number));
  if (numbers.every((number) => /^(0b)?[01]+$/i.test(number))) return has(/(10*){4}/) ? 2 : undefined;
  if (has(/[a-fx]|^0./i)) return 16;
  if (numbers.length >= 8 && has(/^\d$/) && has(/^\d\d$/)) return 10;
  return has(/^-|^(\d{3}|\d{5}|(?!(\d{8})+$)\d{9,})$/) ? 10 : undefined;
}

/** A line whose digits do not tell takes the radix of the nearest line in its list that does. */
function radicesOf(lines: readonly Tokens[]): number[] {
  const radices = lines.map(radixShownBy);
  const isJoined = (i: number): boolean =>
    lines[i].numbers.length > 0 &&
    lines[i - 1].numbers.length > 0 &&
    [stemOf(lines[i - 1]), ''].includes(stemOf(lines[i]));
  for (let i = 1; i < lines.length; i++) if (isJoined(i)) radices[i] ??= radices[i - 1];
  for (let i = lines.length - 1; i > 0; i--) if (isJoined(i)) radices[i - 1] ??= radices[i];
  return radices.map((radix) => radix ?? 16);
}

/** `endsRun` if the line above is hex with no spaces, so that this one may be its short end. */
function valuesOf(printed: readonly string[], radix: number, endsRun: boolean): Omit<Line, 'label' | 'text' | 'index'> {
  const width = printed[0]?.length ?? 0;
  const isWide = /^0x/i.test(printed[0])
    ? width >= 34 && width % 32 === 2
    : width > 8 || (endsRun && printed.length === 1);
  if (radix === 16 && isWide && printed.slice(0, -1).every(({ length }) => length === width)) {
    const digits = printed.join('').replace(/0x/gi, '').toLowerCase();
    return { numbers: digits.match(/..?/g) ?? [], values: fromHex(digits), size: 1, digits, notation: 'run' };
  }
  // C widens a signed char before it prints it.
  const narrowed = printed.map((number) => number.replace(/^(0x)?f{6}(?=[89a-f].$)/i, '$1'));
  const numbers = narrowed.every((number) => /^(0x)?..?$/i.test(number)) ? narrowed : printed;
  const signed = numbers.map((number) => parse(number, radix));
  const fits = (size: number): boolean =>
    signed.every((value) => Math.abs(value) < 256 ** size) &&
    (radix !== 16 || numbers.every((number) => number.replace(/^0x/i, '').length <= 2 * size));
  const size = [1, 2].find(fits) ?? 4;
  const values = signed.map((value) => (value < 0 ? value + 256 ** size : value));
  const isWholeBytes = (number: string): boolean => radix === 16 && /^([\da-f]{2})+$/i.test(number);
  const digits = values.map((value, i) => hexWord(value, isWholeBytes(numbers[i]) ? numbers[i].length : 2 * size));
  return { numbers, values, size, digits: digits.join(''), notation: `${radix} ${/x/i.test(numbers[0])}` };
}

export function linesOf(text: string): Line[] {
  const printed = text.split(/\r\n?|\n/);
  if (text.length > MOST_CHARACTERS || printed.length > MOST_LINES || printed.some((l) => l.length > MOST_PER_LINE))
    throw new Problem('That is too much text. Paste the first block or two.');
  const tokens = withoutIndices(printed.map(tokensOf));
  const lines: Line[] = [];
  for (const [index, radix] of radicesOf(tokens).entries()) {
    const { label, numbers } = tokens[index];
    const endsRun = label === '' && lines.at(-1)?.notation === 'run';
    lines.push({ text: printed[index], index, label, ...valuesOf(numbers, radix, endsRun) });
  }
  return lines;
}
