// A key or a nonce as people type and paste it: hex, or a declaration copied from their program.
import { notHex, Problem, spellBytesLiterals } from './hex-text.js';
import { fromHex, range } from './words.js';

const COMMENT = /\/\*.*?\*\/|(?:\/\/|#)[^\n]*/gs;
/** Calls, types and casts that only wrap the values. */
const WRAPPER =
  /\b(?:new\s+)?(?:bytes|bytearray|list|Buffer|binascii|np|numpy|Uint\d+Array)(?:\.\w+)?(?=\s*\()|\bunhexlify|\bnew\s+\w+\s*\[\]|\((?:byte|uint8_t)\)|,\s*(?:['"]hex['"]|dtype=[\w.]+)/g;
const WORD_TYPE = /\b(?:uint|u)(8|16|32|64)(?:_t|Array)?\b/i;
const LITERAL = /^(0x[\da-f]+|-?[1-9]\d*|0)(?:_?u\d+|u?l{0,2})$/i;

/** Spells out Python's bytes(range(32)), bytes(12) and b'\x00' * 32. */
const expanded = (code: string): string =>
  code
    .replace(/\brange\((\d\d?)\)/, (_, count) => `[${range(Number(count))}]`)
    .replace(/\bbyte(?:s|array)\((\d\d?)\)/, (_, count) => `"${'00'.repeat(count)}"`)
    .replace(/\[(\w+)\]\s*\*\s*(\d\d?)\b/, (_, item, count) => `[${Array(Number(count)).fill(item)}]`)
    .replace(
      /\bb(['"])([^'"]*)\1\s*\*\s*(\d\d?)\b/,
      (_, quote, body, count) => `b${quote}${body.repeat(count)}${quote}`,
    );

/** A list as a compiler reads it: decimal unless it starts with 0x, and each word with its lowest byte first. */
function bytesOfLiterals(literals: readonly string[], declaredSize: number | undefined, length: number): number[] {
  const values = literals.map((literal) => (literal[0] === '-' ? BigInt(literal) & 255n : BigInt(literal)));
  const widest = Math.max(
    ...literals.map((literal, i) => (/^0x/i.test(literal) ? literal.length - 2 : values[i].toString(16).length)),
  );
  const size = declaredSize ?? (widest <= 2 ? 1 : widest <= 4 ? 2 : 4);
  const tooLarge = literals.find(
    (literal) => BigInt(literal) >= 256n ** BigInt(size) || (size === 1 ? Number(literal) < -128 : literal[0] === '-'),
  );
  if (tooLarge) throw new Problem(`${tooLarge} does not fit in ${8 * size} bits without a sign.`);
  // C fills the rest of an array with zeros.
  const all = range(Math.max(length, values.length)).map((i) => values[i] ?? 0n);
  return all.flatMap((value) => range(size).map((i) => Number((value >> BigInt(8 * i)) & 255n)));
}

function bytesOfHex(tokens: readonly string[]): number[] {
  const bad = tokens.find((token) => /[^\da-f]/i.test(token));
  if (bad !== undefined) throw notHex(bad);
  // A lone digit in a list is a byte, as %x prints it.
  const isListOfBytes = tokens.every(({ length }) => length <= 2);
  const digits = tokens.map((token) => (isListOfBytes ? token.padStart(2, '0') : token)).join('');
  if (digits.length % 2) throw new Problem(`There are ${digits.length} digits, but each byte takes two.`);
  return fromHex(digits);
}

export function bytesOfText(text: string): number[] {
  const spelled = spellBytesLiterals(expanded(text)).replace(COMMENT, ' ');
  const [, declaration = '', rest = ''] = /^([^=(]*=(?=\s*[^\s=]))?(.*)$/s.exec(spelled) ?? [];
  const code = rest.replace(WRAPPER, ' ').replace(/\\x/gi, ' 0x');
  const items = code.match(/[^\s,;+()[\]{}]+/g) ?? [];
  const literals = items.flatMap((item) => LITERAL.exec(item)?.[1] ?? []);
  if (literals.length === items.length && items.length > 0) {
    const isList =
      /[[{]/.test(code) || (items.length > 1 && (code.includes(',') || items.every((item) => /^0x/i.test(item))));
    const bits = WORD_TYPE.exec(spelled)?.[1];
    if (isList)
      return bytesOfLiterals(
        literals,
        bits ? Number(bits) / 8 : undefined,
        Number(/\[(\d\d?)\]/.exec(declaration)?.[1] ?? 0),
      );
    if (new Set(items.map(({ length }) => length)).size > 1 && items.every((item) => /^\d{1,3}$/.test(item)))
      throw new Problem(
        'These numbers could be decimal or hex. Put commas between decimal ones, or write each byte as two hex digits.',
      );
  }
  return bytesOfHex(code.replace(/0x(?=[\da-f])/gi, ' ').match(/[^\s,;:+()[\]{}'"`‘’“”–-]+/g) ?? []);
}
