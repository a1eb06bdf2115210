// Splits one printed line into its label and its numbers.
import { spellBytesLiterals } from '../trace/hex-text.js';
import { fromHex } from '../trace/words.js';

export interface Tokens {
  /** The line's words and names, in lower case. */
  readonly label: string;
  /** As printed: digits, perhaps after 0x, 0b or a minus. */
  readonly numbers: readonly string[];
}

const DUMP_LINE = /^\s*([\da-f]{3,8}):?\s+((?:[\da-f]{2} {0,2}){1,16})(.*)$/i;
/** What Python and Node print around a list, a length in brackets, and a time of day. */
const NOISE =
  /\bnp\.\w+|\bdtype=\S+|array\((?:'\w',|\d+\))?|<Buffer|\(\d+ \p{L}+\)|(?<![\w:])\d+:\d\d:\d\d(?![\w:])/giu;
/** What the student typed at a prompt, a character in a table, and an expected value that comes before theirs. */
const NOT_OUTPUT =
  /^\s*(?:>>>|\$ |In \[\d+\]:).*|(?<=\s)'.'(?! *[,\]])|\b(?:expected|want)\b.{0,999}?(?=\b(?:got|but was)\b)/gi;
const JOINED_BYTES = /(?<![\w:-])[\da-f]{2}(?:[:-][\da-f]{2}){3,}:?(?!\w)/gi;
/** One value in two notations, as in "0x61707865 (1634760805)". */
const ECHO = /\b(0x[\da-f]+|\d+) \((0x[\da-f]+|\d+)\)/gi;
const SUBSCRIPT = /\[ *\d{1,3} *\]|\b(?:word|byte|row) *\d{1,3}\b(?! [\da-f]{2}\b)/gi;
/** The number in "round 3" or "counter = 1", unless it is the first of a row of bytes. */
const COUNT =
  /\b(counter|ctr|round|block|step|length|len|size|[ijnt])(?: *#?(\d)\b| *[=:#]? *(\d{1,3})\b(?![ ,]*(?:0x|-)?[\da-f]{1,3}\b(?! *[=:])))/gi;
const TOKEN = /\.{3}|[…:=]|(?<![\w-])-\d+\b|[\p{L}\d_]+(?:[-./][\p{L}\d_]+)*/gu;
const NUMBER = /^(-\d+|(?:0x)?[\da-f]+)(?:_?[ui]\d+|u?l{0,2}|n)$/i;

const isLong = (token: string): boolean => /^(0x[\da-f]+|-?[\da-f]{7,})/i.test(token) && NUMBER.test(token);

/** The line without the column of text that a hex dump ends with. */
function withoutDumpText(line: string): string {
  const [, offset, digits = '', rest = ''] = DUMP_LINE.exec(line) ?? [];
  const pairs = digits.match(/\w\w/g) ?? [];
  const asText = String.fromCharCode(...fromHex(pairs.join('')).map((byte) => (byte >= 32 && byte < 127 ? byte : 46)));
  if (offset === undefined || ![asText.trim(), `|${asText}|`].includes(rest.trim())) return line;
  // hexdump -C ends with the length, which is dropped if it is seen to follow the offsets.
  return `${offset}${rest.endsWith('|') ? '' : ':'} ${pairs.join(' ')}`;
}

export function tokensOf(line: string): Tokens {
  const plain = spellBytesLiterals(withoutDumpText(line).replace(NOT_OUTPUT, ' ? '))
    .replace(/\\x/g, ' 0x')
    .replace(NOISE, ' ')
    .replace(JOINED_BYTES, (bytes) => bytes.replace(/[:-]/g, ' '))
    .replace(ECHO, (both, x, y) => (Number(x) === Number(y) ? `0x${Number(x).toString(16).padStart(8, '0')}` : both))
    .replace(SUBSCRIPT, ' _ ')
    .replace(COUNT, '$1_$2$3 ');
  const tokens = plain.match(TOKEN) ?? [];
  const isSeparator = (token: string): boolean => token === ':' || token === '=';
  const separator = tokens.findIndex(isSeparator);
  const labelEnd = tokens.slice(0, Math.max(0, separator)).some(isLong) ? 0 : separator;
  const [label, rows]: [string[], string[][]] = [[], [[]]];
  for (const [i, token] of tokens.entries()) {
    // "add" and "feed" are words, although they are also hex.
    const isWord = (isLong(tokens[i + 1] ?? '') ? /^[a-f]{1,6}$/i : /^([a-f]{3}|[a-f]{5,6})$/i).test(token);
    const number = isWord ? undefined : NUMBER.exec(token)?.[1];
    if (/^([.…]|want|expected)/i.test(token) && rows[rows.length - 1].length > 0) break;
    if (/^[.…:=]/.test(token)) continue;
    if (i < labelEnd || isSeparator(tokens[i + 1]) || token === '_')
      label.push(/^\d/.test(token) && number ? '_' : token);
    else if (number) rows[rows.length - 1].push(number);
    else {
      label.push(token);
      rows.push([]);
    }
  }
  // A few short numbers among words are part of a sentence.
  const numbers = rows.filter((row) => rows.length === 1 || row.length >= 4 || row.some(isLong)).flat();
  return { label: label.join(' ').toLowerCase(), numbers };
}
