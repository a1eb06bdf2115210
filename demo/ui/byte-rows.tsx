import { Fragment, type VNode } from 'preact';
import { hexWord, range, utf8, type Words } from '../trace/words.js';

export interface ByteRow {
  readonly label: string;
  readonly bytes: readonly (number | undefined)[];
  readonly asText?: boolean;
  readonly strong?: boolean;
}

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** UTF-8, with an entry for each byte: a character stands at its first byte, and what cannot be shown is a dot. */
function charactersOf(bytes: ByteRow['bytes']): string[] {
  const characters = bytes.map(() => '');
  for (let at = 0; at < bytes.length; at++) {
    if (bytes[at] === undefined) continue;
    const [character] = decoder.decode(Uint8Array.from(bytes.slice(at, at + 4), (byte) => byte ?? 0));
    const isShown = !/[\p{C}\p{Zl}\p{Zp}\ufffd]/u.test(character);
    characters[at] = isShown ? character : '·';
    if (isShown) at += utf8(character).length - 1;
  }
  return characters;
}

export const printable = (bytes: Words): string => charactersOf(bytes).join('');

const cellsOf = ({ bytes, asText }: ByteRow): string[] =>
  asText
    ? charactersOf(bytes).map((character) => (character === ' ' ? '␣' : character))
    : bytes.map((byte) => (byte === undefined ? '' : hexWord(byte, 2)));

/** Byte strings one above another, in blocks of eight columns that wrap. */
export function ByteRows({ rows }: { rows: readonly ByteRow[] }): VNode {
  const length = Math.max(...rows.map(({ bytes }) => bytes.length));
  const cells = rows.map(cellsOf);
  return (
    <div class="byte-rows">
      {range(Math.ceil(length / 8)).map((block) => (
        <dl key={block}>
          {rows.map(({ label, strong }, row) => (
            <div key={label} class={strong ? 'strong' : ''}>
              <dt>{label}</dt>
              <dd>
                {cells[row].slice(8 * block, 8 * block + 8).map((cell, i) => (
                  <Fragment key={i}>
                    {i > 0 && ' '}
                    <span>{cell}</span>
                  </Fragment>
                ))}
              </dd>
            </div>
          ))}
        </dl>
      ))}
    </div>
  );
}
