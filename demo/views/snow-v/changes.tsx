// The three changes that make SNOW-V into SNOW 5G: a numbered mark for the diagrams, and the list that explains the numbers.
import type { VNode } from 'preact';
import { SNOW_5G } from '../../trace/snow-v.js';
import type { Point } from '../../ui/diagram.js';
import type { Frame } from './frames.js';

const CHANGES = {
  addition: 'Each addition works on eight numbers of 16 bits. SNOW-V’s works on four of 32.',
  t2: 'T2 is the top half of A. In SNOW-V it is the bottom half.',
  feedback:
    'The LFSRs tap a7 and b8, and have another α and β. SNOW-V taps a1 and b3, and also feeds back α⁻¹·a8 and β⁻¹·b8.',
};

/** Shows nothing in SNOW-V. */
export function Mark({
  frame,
  change,
  at: [x, y],
}: {
  frame: Frame;
  change: keyof typeof CHANGES;
  at: Point;
}): VNode | null {
  if (frame.design !== SNOW_5G) return null;
  return (
    <g class="mark">
      <circle cx={x} cy={y} r={10} />
      <text x={x} y={y}>
        {Object.keys(CHANGES).indexOf(change) + 1}
      </text>
    </g>
  );
}

export function Changes(): VNode {
  return (
    <>
      <p class="note">3GPP changed SNOW-V in three places for 5G. The diagram marks them by number.</p>
      <ol class="changes">
        {Object.values(CHANGES).map((text) => (
          <li key={text}>{text}</li>
        ))}
      </ol>
    </>
  );
}
