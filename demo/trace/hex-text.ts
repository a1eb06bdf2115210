// What the fields and the checker share for reading hex.
import { fromHex, hexWord, utf8 } from './words.js';

/** What is wrong with something that was typed, in words for whoever typed it. */
export class Problem extends Error {}

const SHOWN_AROUND = 8;
const ESCAPES: Readonly<Record<string, number>> = { n: 10, r: 13, t: 9 };

/** Names the first character of `digits` that is not hex, among its neighbours. */
export function notHex(digits: string): Problem {
  const characters = [...digits];
  const at = characters.findIndex((character) => !/[\da-f]/i.test(character));
  const [start, end] = [Math.max(0, at - SHOWN_AROUND), at + SHOWN_AROUND + 1];
  const around = `${start > 0 ? '…' : ''}${characters.slice(start, end).join('')}${end < characters.length ? '…' : ''}`;
  const isVisible = /[\p{L}\p{N}\p{P}\p{S}]/u.test(characters[at]);
  const name = isVisible ? `“${characters[at]}”` : `U+${hexWord(characters[at].codePointAt(0) ?? 0, 4).toUpperCase()}`;
  return new Problem(`${name} in “${around}” is not hex. Use 0 to 9 and a to f.`);
}

/** Rewrites each of Python's b'…' as a list of 0x bytes. */
export function spellBytesLiterals(text: string): string {
  return text.replace(/(?<!\w)b(['"])((?:\\.|(?!\1)[^\\\n])*)\1/g, (_, __, body: string) => {
    // What hexlify() gives is already hex.
    if (/^([\da-f]{2}){4,}$/i.test(body)) return ` ${body} `;
    const bytes = (body.match(/\\x[\da-f]{2}|\\?./giu) ?? []).flatMap((item) => {
      if (/^\\x../.test(item)) return fromHex(item.slice(2));
      return item[0] === '\\' ? [ESCAPES[item[1]] ?? item.charCodeAt(1)] : utf8(item);
    });
    return ` ${bytes.map((byte) => `0x${hexWord(byte, 2)}`).join(' ')} `;
  });
}
