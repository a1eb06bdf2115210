import type { VNode } from 'preact';
import type { Role } from '../../trace/arx-designs.js';
import { bitsOf, hexWord, type Words } from '../../trace/words.js';

export type Notation = 'hex' | 'bits';

/** How one word takes part in the step. */
export interface Mark {
  /** Its variable, or its quarter-round. */
  readonly tag?: string;
  readonly written?: boolean;
  /** From 0 to 3, where all four quarter-rounds are lit. */
  readonly group?: number;
}

export function WordText({ word, notation }: { word: number; notation: Notation }): VNode {
  return (
    <span class={`word ${notation}`}>
      {notation === 'hex' ? hexWord(word) : bitsOf(word).replace(/.{8}(?!$)/g, '$& ')}
    </span>
  );
}

interface MatrixProps {
  readonly state: Words;
  readonly roles: readonly Role[];
  readonly notation?: Notation;
  /** With marks, the words that have none step back. */
  readonly marks?: ReadonlyMap<number, Mark> | undefined;
}

export function Matrix({ state, roles, notation = 'hex', marks }: MatrixProps): VNode {
  return (
    <ol class="matrix">
      {state.map((word, i) => {
        const mark = marks?.get(i);
        return (
          <li
            key={i}
            class={`cell ${roles[i]} ${mark ? 'lit' : marks ? 'resting' : ''} ${mark?.written ? 'written' : ''}`}
            data-group={mark?.group}
          >
            <span class="role">
              {i} {roles[i]}
            </span>
            <WordText word={word} notation={notation} />
            {mark?.tag && <span class="tag">{mark.tag}</span>}
          </li>
        );
      })}
    </ol>
  );
}

/** A sum as on paper, with its result last. */
export function Working({ lines }: { lines: readonly (readonly [label: string, word: number])[] }): VNode {
  return (
    <table class="working">
      <tbody>
        {lines.map(([label, word]) => (
          <tr key={label}>
            <th scope="row">{label}</th>
            <td>
              <WordText word={word} notation="hex" />
            </td>
            <td>
              <WordText word={word} notation="bits" />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
