import type { VNode } from 'preact';
import type { Round } from '../../trace/arx.js';
import type { Design } from '../../trace/arx-designs.js';
import { formula } from './frames.js';
import { type Notation, WordText } from './matrix.js';

const INSTRUCTIONS = { add: 'One vector addition', xor: 'One vector XOR', rotate: 'One vector rotation' };

/** The round as SIMD code holds it: a vector for each variable, with a quarter-round in each lane. */
export function Lanes({
  design,
  round,
  done,
  isWhole,
  notation,
}: {
  design: Design;
  round: Round;
  done: number;
  /** The step is a whole round, and not only its last operation. */
  isWhole: boolean;
  notation: Notation;
}): VNode {
  const operation = isWhole ? undefined : design.operations[done - 1];
  const isWritten = (variable: number): boolean => (isWhole ? done > 0 : variable === operation?.target);
  return (
    <>
      <table class="lanes">
        <thead>
          <tr>
            <td />
            {round.quarters.map((_, lane) => (
              <th key={lane} scope="col">
                Lane {lane + 1}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[...design.variables].map((name, variable) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              {round.quarters.map(({ words, values }, lane) => (
                <td
                  key={lane}
                  class={`cell ${design.roles[words[variable]] ?? ''} ${isWritten(variable) ? 'lit written' : ''}`}
                >
                  <span class="role">{variable < 4 ? `word ${words[variable]}` : 'spare'}</span>
                  <WordText word={values[done][variable]} notation={notation} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p>
        {operation && (
          <>
            <strong>
              {INSTRUCTIONS[operation.kind]} does {formula(design, operation)} in all four lanes.
            </strong>{' '}
          </>
        )}
        Each lane is one {round.kind}, so a round takes 12 vector operations and not 48.
        {round.kind !== 'column' &&
          ` Before this round, three vectors were turned sideways to line each ${round.kind} up in one lane.`}
      </p>
    </>
  );
}
