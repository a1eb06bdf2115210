import type { VNode } from 'preact';
import { hexWord, range, type Words } from '../trace/words.js';

export interface ByteRow {
  readonly label: string;
  readonly bytes: readonly (number | undefined)[];
  readonly asText?: boolean;
  readonly strong?: boolean;
}

const character = (byte: number): string =>
  byte === 32 ? '␣' : byte > 32 && byte < 127 ? String.fromCharCode(byte) : '·';

export const printable = (bytes: Words): string => bytes.map((byte) => (byte === 32 ? ' ' : character(byte))).join('');

/** Byte strings one above another, in blocks of eight columns that wrap. */
export function ByteRows({ rows }: { rows: readonly ByteRow[] }): VNode {
  const length = Math.max(...rows.map(({ bytes }) => bytes.length));
  const textOf = ({ bytes, asText }: ByteRow, at: number): string =>
    range(8)
      .map((i) => bytes[at + i])
      .map((byte) => (byte === undefined ? '' : asText ? character(byte) : hexWord(byte, 2)).padStart(2))
      .join(' ');
  return (
    <div class="byte-rows">
      {range(Math.ceil(length / 8)).map((block) => (
        <dl key={block}>
          {rows.map((row) => (
            <div key={row.label} class={row.strong ? 'strong' : ''}>
              <dt>{row.label}</dt>
              <dd>{textOf(row, 8 * block)}</dd>
            </div>
          ))}
        </dl>
      ))}
    </div>
  );
}
