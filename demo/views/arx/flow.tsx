import type { VNode } from 'preact';
import type { QuarterRound } from '../../trace/arx.js';
import type { Design } from '../../trace/arx-designs.js';
import { hexWord, range } from '../../trace/words.js';
import { Box, DIAGRAM_WIDTH, Diagram, Gate, Label, type Point, Wire } from '../../ui/diagram.js';
import type { Notation } from './matrix.js';

const [TOP, ROW, PILL] = [34, 27, 70];

/** In bits, a value is two rows of sixteen squares, filled for a one. */
function Value({
  at,
  word,
  notation,
  active,
}: {
  at: Point;
  word: number | undefined;
  notation: Notation;
  active?: boolean;
}): VNode {
  const squares = range(32)
    .filter((i) => ((word ?? 0) >>> (31 - i)) & 1)
    .map((i) => `M${at[0] - 32 + 4 * (i % 16)} ${at[1] - 8 + 8.5 * (i >> 4)}h3.2v7.5h-3.2z`);
  return (
    <>
      <Box
        at={at}
        size={[PILL, 22]}
        lines={word === undefined || notation === 'bits' ? [] : [hexWord(word)]}
        active={active ?? false}
        tint={word === undefined ? 'pending' : ''}
      />
      {notation === 'bits' && <path class="ones" d={squares.join('')} />}
    </>
  );
}

interface FlowProps {
  readonly design: Design;
  readonly quarter: QuarterRound;
  /** How many operations have run, and how many of them in this step. */
  readonly done: number;
  readonly fresh: number;
  readonly notation: Notation;
}

/** A quarter-round's data flow: a lane for each variable, and a row for each operation. */
export function Flow({ design, quarter, done, fresh, notation }: FlowProps): VNode {
  const { variables, operations } = design;
  const laneX = (lane: number): number => (DIAGRAM_WIDTH * (lane + 0.5)) / variables.length;
  const bottom = TOP + ROW * (operations.length + 1) + 4;
  return (
    <Diagram label="The data flow of one quarter-round" height={bottom + 14}>
      {[...variables].map((name, lane) => (
        <g key={name}>
          <Label at={[laneX(lane), 10]}>{lane < 4 ? `${name}: word ${quarter.words[lane]}` : 't: spare'}</Label>
          <Wire through={[laneX(lane), TOP, laneX(lane), lane < 4 ? bottom : bottom - ROW]} plain />
          {lane < 4 && <Value at={[laneX(lane), TOP]} word={quarter.values[0][lane]} notation={notation} />}
          {lane < 4 && (
            <Value
              at={[laneX(lane), bottom]}
              word={done === operations.length ? quarter.values[done][lane] : undefined}
              notation={notation}
            />
          )}
        </g>
      ))}
      {operations.map(({ kind, target, sources, amount }, i) => {
        const [x, y, active] = [laneX(target), TOP + ROW * (i + 1) + 2, i < done && i >= done - fresh];
        const others = sources.filter((source) => source !== target);
        const side = (others[0] ?? 0) > target ? 1 : -1;
        const gateX = x + side * (PILL / 2 + 10);
        return (
          <g key={`${i} ${done}`}>
            {others.map((source) => (
              <Wire key={source} through={[laneX(source), y, gateX + side * 10, y]} branch active={active} />
            ))}
            {kind === 'rotate' ? (
              <text class="turn end" x={x - PILL / 2 - 3} y={y}>{`<<<${amount}`}</text>
            ) : (
              <Gate at={[gateX, y]} kind={kind} active={active} />
            )}
            <Value
              at={[x, y]}
              word={i < done ? quarter.values[i + 1][target] : undefined}
              notation={notation}
              active={active}
            />
          </g>
        );
      })}
    </Diagram>
  );
}
