// The steps of the SOSEMANUK view, and the words that go with each.
import type { SosemanukState, SosemanukStep, SosemanukTrace } from '../../trace/sosemanuk.js';
import { hexWord } from '../../trace/words.js';
import type { Caption } from '../../ui/caption.js';

export interface Frame {
  /** `whole` is all three stages of a step. */
  readonly kind: 'load' | 'fsm' | 'f' | 'shift' | 'whole' | 'substitute' | 'output';
  readonly step: number;
  /** What the frame's formulas read: the state before it. */
  readonly state: SosemanukState;
}

export type Stride = 'stage' | 'step' | 'output';

export function framesFor({ loaded, steps }: SosemanukTrace, stride: Stride): Frame[] {
  const frames = steps.flatMap(({ before, after }, step) => {
    const frame = (kind: Frame['kind'], state: SosemanukState): Frame => ({ kind, step, state });
    const updated = { ...after, cells: before.cells };
    return [
      frame(stride === 'stage' ? 'fsm' : 'whole', before),
      frame('f', updated),
      frame('shift', updated),
      ...(step % 4 === 3 ? [frame('substitute', after), frame('output', after)] : []),
    ];
  });
  return [{ kind: 'load', step: -1, state: loaded }, ...frames];
}

export const isStop = ({ kind }: Frame, stride: Stride): boolean =>
  stride === 'stage' || kind === 'load' || kind === 'output' || (stride === 'step' && kind === 'whole');

/** The frame that shows `index` at this stride: the start of its step, or the output of its four steps. */
export function stopFor(frames: readonly Frame[], index: number, stride: Stride): number {
  if (stride === 'step' && ['f', 'shift'].includes(frames[index].kind))
    return frames.findIndex(({ step }) => step === frames[index].step);
  return frames.findIndex((frame, i) => i >= index && isStop(frame, stride));
}

/** Whether this stage of a step happens in the frame. */
export const does = ({ kind }: Frame, stage: 'fsm' | 'f' | 'shift'): boolean => kind === stage || kind === 'whole';

export const chosenIn = ({ before }: SosemanukStep): string => (before.r1 & 1 ? 's1 xor s8' : 's1');

const choiceIn = (step: SosemanukStep): string =>
  `R1, ${hexWord(step.before.r1)}, is ${step.before.r1 & 1 ? 'odd' : 'even'}, so the new R1 is R2 + ${step.before.r1 & 1 ? `(${chosenIn(step)})` : chosenIn(step)}.`;

export function captionFor({ kind, step }: Frame, { steps }: SosemanukTrace, stride: Stride): Caption {
  const place = `Step ${step + 1}`;
  const four = `Steps ${step - 2} to ${step + 1}`;
  switch (kind) {
    case 'load':
      return {
        title: 'Set up from the key and the IV (the nonce)',
        text: 'The block cipher Serpent, cut to 24 rounds, encrypts the IV under the key. Its blocks after rounds 12, 18 and 24 fill the linear feedback shift register (LFSR) and the finite state machine (FSM).',
      };
    case 'whole':
      return {
        title: place,
        text: `${choiceIn(steps[step])} The new R2 is R1, multiplied and rotated. Those two and s9 give f. Then the cells move down: s0 is kept as v, and a new s9 is made from s9, s3 and s0.`,
      };
    case 'fsm':
      return {
        title: `${place}: update R1 and R2`,
        text: `${choiceIn(steps[step])} The new R2 is the old R1, multiplied by a constant and rotated. The choice and the product make this part non-linear.`,
      };
    case 'f':
      return {
        title: `${place}: compute f`,
        text: 'The top cell is added to the new R1, and the new R2 is XORed in. The result is not output yet: it waits until there are four.',
      };
    case 'shift':
      return {
        title: `${place}: move the LFSR`,
        text: 'The cells are about to move down, and s0 drops out to be kept as v. The new s9 is the XOR of s9, s3 times α⁻¹ and s0 times α, where α is a fixed element of GF(2³²). That gives a period of 2³²⁰ − 1.',
      };
    case 'substitute':
      return {
        title: `${four}: the S-box`,
        text: 'Each column of bits of the four f words is a 4-bit number, and Serpent’s S-box 2 replaces it. That ties four steps together, so no output shows any one f.',
      };
    case 'output':
      return {
        title: `${four}: 16 bytes of keystream`,
        text:
          stride === 'stage'
            ? 'The S-box’s words are XORed with the four cells that dropped out, and written lowest byte first. The LFSR brings good statistics, and the rest hides its linearity.'
            : 'Each of the four steps replaced R1 and R2, gave a word f, and dropped a cell v. The S-box turns the four f into y, and y xor v, written lowest byte first, is keystream.',
      };
  }
}
