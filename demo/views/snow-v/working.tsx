// The sums of one frame. They read the values that the diagram shows, and give those of the next.
import type { VNode } from 'preact';
import { SET_UP_STEPS, type SnowVInputs, type SnowVStep } from '../../trace/snow-v.js';
import { chunks, hexBytes, hexWord, spelled, toWords, type Words, xorAll } from '../../trace/words.js';
import { type Line, Sums } from '../../ui/sums.js';
import type { Frame } from './frames.js';

const bytes = (values: Words): string => chunks(values, 4).map(hexBytes).join(' ');
const cells = (values: Words): string => spelled(values, 4);

function tickLines({ design, state, tick }: Frame, step: SnowVStep, name: 'a' | 'b'): Line[] {
  const [root, own, other] = name === 'a' ? ['α', state.a, 'b'] : ['β', state.b, 'a'];
  const terms = step.ticks[tick][name];
  const divided: Line[] =
    terms.divided === undefined
      ? []
      : [[`xor ${root}⁻¹·${name}8 = ${root}⁻¹·${hexWord(own[8], 4)}`, cells([terms.divided])]];
  return [
    [`${other}0`, cells([terms.other])],
    [`xor ${root}·${name}0 = ${root}·${hexWord(own[0], 4)}`, cells([terms.multiplied])],
    [`xor ${name}${design.registers[name].tap}`, cells([terms.tapped])],
    ...divided,
    [`new ${name}15`, cells([terms.result]), true],
  ];
}

function linesFor(frame: Frame, step: SnowVStep, { key, nonce }: SnowVInputs): Line[] {
  const { kind, state } = frame;
  const ticked = step.ticks[step.ticks.length - 1].after;
  const machine = ({ r1, r2, r3 }: SnowVStep['after']): Line[] => [
    ['new R1', bytes(r1), true],
    ['new R2 = AES round of R1', bytes(r2), true],
    ['new R3 = AES round of R2', bytes(r3), true],
  ];
  const tops = ({ a, b }: SnowVStep['after']): Line[] => [
    ['new a8 to a15', cells(a.slice(8)), true],
    ['new b8 to b15', cells(b.slice(8)), true],
  ];
  switch (kind) {
    case 'load':
      return [
        ['The IV, into a0 to a7', bytes(nonce)],
        ['The key, into a8 to a15', bytes(key.slice(0, 16))],
        ['and b8 to b15', bytes(key.slice(16))],
      ];
    case 'output':
      return [
        ['R1 + T1', bytes(step.r1PlusT1)],
        ['z = that xor R2', bytes(step.z), true],
      ];
    case 'fsm':
      return [
        ['R3 xor T2', bytes(step.r3XorT2)],
        ['that + R2, before sigma', bytes(step.beforeSigma)],
        ...machine(step.afterFsm),
      ];
    case 'tick':
      return [...tickLines(frame, step, 'a'), ...tickLines(frame, step, 'b')];
    case 'eight':
      return tops(ticked);
    case 'mix':
      return [
        ['a8 to a15', cells(state.a.slice(8))],
        ['xor z, as cells', cells(toWords(step.z, 2))],
        tops(step.afterMixing)[0],
      ];
    case 'key':
      return [
        ['R1', bytes(state.r1)],
        ['xor half of the key', bytes(xorAll(state.r1, step.after.r1))],
        machine(step.after)[0],
      ];
    case 'whole':
      return [...machine(step.after), ...tops(step.after)];
  }
}

function noteFor({ kind, design, step }: Frame): string {
  const { a, b } = design.registers;
  const inverses =
    a.over && b.over ? ` Their inverses shift right, with ${cells([a.over])} or ${cells([b.over])}.` : '';
  if (kind === 'tick')
    return `α· and β· shift left by a bit, and XOR in ${cells([a.times])} or ${cells([b.times])} if a 1 falls off.${inverses}`;
  if (kind === 'eight' || kind === 'whole')
    return `The old cells 8 to 15 become 0 to 7. Step by one tick for each sum${kind === 'whole' && step < SET_UP_STEPS ? ', and for where z goes' : ''}.`;
  return kind === 'output' || kind === 'fsm'
    ? `+ works on each group of ${design.addendBytes === 2 ? 'two' : 'four'} bytes, whose first is the lowest: a carry moves right.`
    : 'A cell is two bytes, and the first is its lower one.';
}

export function Working({ frame, step, inputs }: { frame: Frame; step: SnowVStep; inputs: SnowVInputs }): VNode {
  return (
    <>
      <Sums lines={linesFor(frame, step, inputs)} />
      <p class="note">{noteFor(frame)}</p>
    </>
  );
}
