// The cache lines that one step reads.
import type { VNode } from 'preact';
import { CONSTANTS, LINES, lineOf, maskedEntry, TABLES } from '../../trace/leak.js';
import { hexWord, range, type Words } from '../../trace/words.js';

/** `indices` is each table's secret index, or nothing before the first step. */
export function TableLines({ indices }: { indices: Words | undefined }): VNode {
  return (
    <>
      {TABLES.map(({ name, entry }, table) => {
        const index = indices?.[table];
        return (
          <figure key={name}>
            <figcaption>
              The table for {name}
              {index === undefined ? (
                ', in 16 lines'
              ) : (
                <>
                  : entry <code>{hexWord(index, 2)}</code> is <code>{hexWord(entry(index))}</code>
                </>
              )}
            </figcaption>
            <ol class="cache">
              {range(LINES).map((line) => (
                <li key={line} class={index !== undefined && line === lineOf(index) ? 'touched' : ''}>
                  {hexWord(line, 1)}
                </li>
              ))}
            </ol>
          </figure>
        );
      })}
    </>
  );
}

export function ConstantLine({ indices }: { indices: Words | undefined }): VNode {
  return (
    <>
      <figure>
        <figcaption>All {CONSTANTS.flat().length} constants fit in one line</figcaption>
        <ol class="cache">
          {CONSTANTS.flat().map((constant, i) => (
            <li key={constant} class={indices ? 'touched' : ''} title={hexWord(constant)}>
              c{i % 8}
            </li>
          ))}
        </ol>
      </figure>
      {indices?.map((index, table) => (
        <p key={TABLES[table].name}>
          For {TABLES[table].name}, byte <code>{hexWord(index, 2)}</code> keeps{' '}
          {range(8)
            .filter((bit) => (index >> bit) & 1)
            .map((bit) => `c${bit}`)
            .join(' ') || 'none'}
          : <code>{hexWord(maskedEntry(table, index))}</code>
        </p>
      ))}
    </>
  );
}
