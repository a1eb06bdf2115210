// Takes the numbers out of what a program printed, and leaves its headings, labels and offsets behind.
import { notHex, Problem, spellBytesLiterals } from '../trace/hex-text.js';
import { fromHex } from '../trace/words.js';

export interface Printout {
  /** The numbers of each line, as printed: hex or decimal digits, perhaps after 0x or a minus. */
  readonly lines: readonly (readonly string[])[];
  /** Whether there were values under a heading such as "ciphertext", which depend on a message that is not known. */
  readonly hasMessage: boolean;
}

const MOST_CHARACTERS = 200_000;
const MOST_PER_LINE = 20_000;

const DUMP_LINE = /^\s*[\da-f]{3,8}:?\s+((?:[\da-f]{2} {0,2}){1,16})(.*)$/i;
const JOINED_BYTES = /(?<![\w:-])[\da-f]{2}(?:[:-][\da-f]{2}){3,}:?(?!\w)/gi;
const SUBSCRIPT = /\[ *\d{1,2} *\]/g;
const NAMED_COUNT =
  /\b(?:counter|ctr|count|rounds?|blocks?|step|length|len|size|[ijnt]) *[=:] *\d{1,3}\b(?![ ,]*(?:0x|-)?[\da-f]+\b(?! *[=:]))/gi;
const TOKEN = /[:=]|(?<![\w-])-\d+\b|\p{L}+(?:-\p{L}+)+\b|[\p{L}\d_]+/gu;
const NUMBER = /^(-\d+|(?:0x)?[\da-f]+)(?:_?[ui]\d+|u?l{0,2}|n)$/i;
const MESSAGE_HEADING = /plain ?text|cipher ?text|message|(?:en|de)crypted|\b(?:msg|pt|ct|tag)\b/i;

/** The bytes of a line of a hex dump, if the text at its end is those very bytes. */
function dumpedBytes(line: string): string[] | undefined {
  const [, digits = '', rest = ''] = DUMP_LINE.exec(line) ?? [];
  const pairs = digits.match(/\w\w/g) ?? [];
  const asText = String.fromCharCode(...fromHex(pairs.join('')).map((byte) => (byte >= 32 && byte < 127 ? byte : 46)));
  const isDump = pairs.length > 0 && [asText.trim(), `|${asText}|`].includes(rest.trim());
  return isDump ? pairs.map((pair) => `0x${pair}`) : undefined;
}

/** A word that is one character away from a number is a slip, and must not pass as a label. */
function refuseTypo(word: string, lineNumber: number): void {
  const digits = word.replace(/^0x/i, '');
  const strangers = digits.replace(/[\da-f]/gi, '');
  const isAlmostHex = digits.length >= 8 && strangers.length === 1 && digits.replace(/\D/g, '').length >= 4;
  if (strangers !== '' && (digits !== word || isAlmostHex)) throw notHex(digits, `, on line ${lineNumber},`);
}

/** Short enough to be the 1 of "Round 1", or a word that happens to be hex, such as "feed". */
const couldBeLabel = (number: string): boolean => /^(\w{1,3}|[a-f]{1,7})$/i.test(number) && !/^0x/i.test(number);

/** The values in a stretch of a line that holds no colon or equals sign. `endsInLabel` if one of those follows it. */
function valuesIn(tokens: readonly string[], isFirst: boolean, endsInLabel: boolean): string[] {
  const numbers = tokens.map((token) => NUMBER.exec(token)?.[1]);
  // An offset, or the name in "a0: 1234".
  if (endsInLabel && isFirst && tokens.length === 1) return [];
  const isListOfBytes = !endsInLabel && numbers.filter((number) => number !== undefined).length >= 8;
  let inLabel = isFirst && (endsInLabel || numbers.includes(undefined));
  return numbers.flatMap((number, i) => {
    if (number === undefined) inLabel = true;
    else if (!couldBeLabel(number)) inLabel = false;
    else if ((inLabel && !isListOfBytes) || (endsInLabel && i > 0 && i === tokens.length - 1)) return [];
    return number ?? [];
  });
}

function tokensOf(line: string): string[] {
  const plain = spellBytesLiterals(line)
    .replace(/\\x/g, ' 0x')
    .replace(/\b(?:np|numpy)\.\w+|\bdtype=\S+|\barray\((?:'\w',)?/g, ' ')
    .replace(JOINED_BYTES, (bytes) => bytes.replace(/[:-]/g, ' '))
    .replace(NAMED_COUNT, ' count ')
    .replace(SUBSCRIPT, ' at: ');
  return plain.match(TOKEN) ?? [];
}

export function readPrintout(text: string): Printout {
  const printed = text.split(/\r\n?|\n/);
  if (text.length > MOST_CHARACTERS || printed.some(({ length }) => length > MOST_PER_LINE))
    throw new Problem('That is too much text. Paste the first block or two.');
  const lines: string[][] = [];
  let [inMessage, hasMessage, inDump] = [false, false, false];
  for (const [index, line] of printed.entries()) {
    const dumped = dumpedBytes(line);
    // A dump may end with its length.
    const isDumpEnd: boolean = inDump && /^0[\da-f]{6,7}\s*$/.test(line);
    inDump = dumped !== undefined;
    const tokens = dumped ?? (isDumpEnd ? [] : tokensOf(line));
    const words = tokens.filter((token) => !NUMBER.test(token) && token.length > 1 && token !== 'at');
    for (const word of words) refuseTypo(word, index + 1);
    if (words.length > 0) inMessage = MESSAGE_HEADING.test(words.join(' '));

    const stretches = tokens.join(' ').split(/[:=]/);
    const values = stretches.flatMap((stretch, i) =>
      valuesIn(stretch.match(/\S+/g) ?? [], i === 0, i < stretches.length - 1),
    );
    hasMessage ||= inMessage && values.length > 0;
    if (!inMessage && values.length > 0) lines.push(values);
  }
  return { lines, hasMessage };
}
