// The sums of one frame. They read the values that the diagram shows, and give those of the next.
import type { VNode } from 'preact';
import { nibbleAt, SBOXES } from '../../trace/serpent.js';
import {
  MULTIPLIER,
  ROTATION,
  type SosemanukOutput,
  type SosemanukStep,
  type SosemanukTrace,
} from '../../trace/sosemanuk.js';
import { add, bitsOf, hexWord, range, spelled, type Words } from '../../trace/words.js';
import { type Line, Sums } from '../../ui/sums.js';
import { chosenIn, type Frame } from './frames.js';

const line = (label: string, word: number, isResult = false): Line => [label, hexWord(word), isResult];
const inBits = (name: string, words: Words): Line[] => words.map((word, i) => [`${name}${i}`, bitsOf(word)]);
const columnsOf = (words: Words): string =>
  range(32)
    .map((i) => nibbleAt(words, 31 - i).toString(16))
    .join('');

const setUpLines = ({ serpent }: SosemanukTrace): Line[] => [
  ['Round 12 gives s9, s8, s7, s6', spelled(serpent[12])],
  ['Round 18 gives R1, s4, R2, s5', spelled(serpent[18])],
  ['Round 24 gives s3, s2, s1, s0', spelled(serpent[24])],
];

function stageLines(step: SosemanukStep): Record<'fsm' | 'f' | 'shift', Line[]> {
  const { before, after } = step;
  return {
    fsm: [
      line('R2', before.r2),
      line(`+ ${chosenIn(step)}`, step.chosen),
      line('new R1', after.r1, true),
      line(`R1 × ${hexWord(MULTIPLIER)}`, Math.imul(before.r1, MULTIPLIER) >>> 0),
      line(`new R2 = that <<< ${ROTATION}`, after.r2, true),
    ],
    f: [line('s9 + new R1', add(before.cells[9], after.r1)), line('f = that xor new R2', step.f, true)],
    shift: [
      line('s9', before.cells[9]),
      line('xor α⁻¹·s3', step.divided),
      line('xor α·s0', step.multiplied),
      line('new s9', after.cells[9], true),
      line('v = s0', before.cells[0], true),
    ],
  };
}

const sboxLines = ({ f, substituted }: SosemanukOutput): Line[] => [
  ...inBits('f', f),
  ['in', columnsOf(f), true],
  ['out', columnsOf(substituted), true],
  ...inBits('y', substituted),
];

const outputLines = ({ f, substituted, dropped, z }: SosemanukOutput): Line[] => [
  ['The four f', spelled(f)],
  ['y, from the S-box', spelled(substituted)],
  ['The four v', spelled(dropped)],
  ['y xor v', spelled(z), true],
];

export function Working({ frame: { kind, step }, trace }: { frame: Frame; trace: SosemanukTrace }): VNode {
  if (kind === 'load') return <Sums lines={setUpLines(trace)} />;
  const output = trace.outputs[step >> 2];
  if (kind === 'output') return <Sums lines={outputLines(output)} />;
  if (kind === 'substitute') {
    return (
      <>
        <div class="bit-rows">
          <Sums lines={sboxLines(output)} />
        </div>
        <p class="note">
          “in” reads each column of f, with f0 as its lowest bit. The S-box turns 0 to f into <code>{SBOXES[2]}</code>.
        </p>
      </>
    );
  }
  const stages = stageLines(trace.steps[step]);
  if (kind === 'whole') return <Sums lines={Object.values(stages).flat()} />;
  const waiting = output.f.slice(0, (step % 4) + Number(kind !== 'fsm'));
  return <Sums lines={[...stages[kind], ['The f that wait for the S-box', spelled(waiting) || '–']]} />;
}
