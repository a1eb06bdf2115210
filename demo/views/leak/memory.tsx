// The cache lines that one step reads.
import type { VNode } from 'preact';
import { CONSTANTS, LINES, lineOf, TABLES } from '../../trace/leak.js';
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
    <figure>
      <figcaption>One cache line of 64 bytes holds all {CONSTANTS.flat().length} constants</figcaption>
      <div class={`one-line ${indices ? 'touched' : ''}`}>
        {CONSTANTS.flat().map((constant) => (
          <code key={constant}>{hexWord(constant)}</code>
        ))}
      </div>
    </figure>
  );
}
