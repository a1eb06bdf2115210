/** What is wrong with something that was typed, in words for whoever typed it. */
export class Problem extends Error {}

/** The runs of hex digits, in lower case. Spaces, commas, colons, brackets and 0x only separate them. */
export function hexTokens(text: string): string[] {
  return text.split('\n').flatMap((line, index, lines) =>
    (line.match(/[^\s,;:()[\]{}]+/g) ?? []).map((token) => {
      const digits = token.replace(/^0x/i, '');
      if (/^[\da-f]+$/i.test(digits)) return digits.toLowerCase();
      const shown = token.length > 20 ? `${token.slice(0, 20)}…` : token;
      throw new Problem(
        `“${shown}”${lines.length > 1 ? `, on line ${index + 1},` : ''} is not hex. Use 0 to 9 and a to f.`,
      );
    }),
  );
}

/** A lone digit is a byte too, as `%x` prints it. */
export function byteDigits(tokens: readonly string[]): string {
  const isListOfBytes = tokens.every(({ length }) => length <= 2);
  const digits = tokens.map((token) => (isListOfBytes ? token.padStart(2, '0') : token)).join('');
  if (digits.length % 2) throw new Problem(`There are ${digits.length} digits, but each byte takes two.`);
  return digits;
}
