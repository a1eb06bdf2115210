import type { VNode } from 'preact';
import type { Cycle } from '../../trace/accelerator.js';
import { range } from '../../trace/words.js';
import { Diagram, Label } from '../../ui/diagram.js';
import { partIn, roundIn } from './captions.js';

const [SHOWN, LEFT, STEP, ROW] = [12, 92, 24, 38];

const ROWS: Readonly<Record<string, (cycle: Cycle) => boolean | string>> = {
  start: ({ signals }) => signals.start,
  load: ({ signals }) => signals.load,
  mix: ({ signals }) => signals.mix,
  diagonal: ({ signals }) => signals.diagonal,
  round: roundIn,
  part: partIn,
  out_valid: ({ signals }) => signals.outValid,
  out_ready: ({ inputs }) => inputs.outReady,
  advance: ({ signals }) => signals.advance,
  clear: ({ signals }) => signals.clear,
  exhausted: ({ signals }) => signals.exhausted,
};

function Signal({ name, values, row }: { name: string; values: readonly (boolean | string)[]; row: number }): VNode {
  const [y, width] = [42 + ROW * row, name === 'clock' ? STEP / 2 : STEP];
  const isBus = typeof values[0] === 'string';
  const levels = values.map((value, i) => `${i === 0 ? `M${LEFT} ` : 'V'}${y + (value ? -8 : 8)}h${width}`).join('');
  const edges = values.map((value, i) => (value === values[i - 1] ? '' : `M${LEFT + STEP * i} ${y - 9}v18`)).join('');
  return (
    <>
      <Label at={[LEFT - 8, y]} align="end">
        {name}
      </Label>
      <path class="curve thin" d={isBus ? `${edges}M${LEFT} ${y - 9}h${STEP * values.length}m0 18H${LEFT}` : levels} />
      {isBus &&
        values.map(
          (value, i) =>
            value !== values[i - 1] && (
              <text key={i} x={LEFT + STEP * (i + 0.5)} y={y}>
                {value}
              </text>
            ),
        )}
    </>
  );
}

/** The cycles around the current one. */
export function Waveform({ cycles, current }: { cycles: readonly Cycle[]; current: number }): VNode {
  const first = Math.max(0, Math.min(current - SHOWN / 2, cycles.length - SHOWN));
  const visible = cycles.slice(first, first + SHOWN);
  const height = 62 + ROW * Object.keys(ROWS).length;
  return (
    <Diagram label="The control signals over time" height={height}>
      <rect class="now" x={LEFT + STEP * (current - first)} width={STEP} height={height} />
      <Label at={[LEFT - 8, 12]} align="end">
        cycle
      </Label>
      {visible.map((_, i) =>
        (first + i - current) % 2 === 0 ? (
          <Label key={i} at={[LEFT + STEP * (i + 0.5), 12]}>
            {first + i}
          </Label>
        ) : null,
      )}
      <Signal name="clock" values={range(2 * visible.length).map((i) => i % 2 === 0)} row={0} />
      {Object.entries(ROWS).map(([name, read], i) => (
        <Signal key={name} name={name} values={visible.map(read)} row={i + 1} />
      ))}
    </Diagram>
  );
}
