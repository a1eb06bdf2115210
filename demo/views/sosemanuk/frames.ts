// The steps of the SOSEMANUK view, and the words that go with each.
import type { SosemanukState, SosemanukTrace } from '../../trace/sosemanuk.js';
import type { Caption } from '../../ui/stepper.js';

export interface Frame {
  readonly kind: 'load' | 'fsm' | 'f' | 'shift' | 'substitute' | 'output';
  readonly step: number;
  readonly state: SosemanukState;
}

export type Stride = 'stage' | 'step' | 'output';

export function framesFor({ loaded, steps }: SosemanukTrace): Frame[] {
  const frames = steps.flatMap(({ before, after }, step) => {
    const kinds = ['fsm', 'f', 'shift', 'substitute', 'output'] as const;
    return kinds
      .slice(0, step % 4 === 3 ? 5 : 3)
      .map((kind, i): Frame => ({ kind, step, state: i < 2 ? { ...after, cells: before.cells } : after }));
  });
  return [{ kind: 'load', step: -1, state: loaded }, ...frames];
}

export const isStop = ({ kind }: Frame, stride: Stride): boolean =>
  stride === 'stage' || kind === 'output' || (stride === 'step' && kind === 'shift');

export function captionFor({ kind, step }: Frame, { steps }: SosemanukTrace): Caption {
  const place = `Step ${step + 1}`;
  const four = `Steps ${step - 2} to ${step + 1}`;
  switch (kind) {
    case 'load':
      return {
        title: 'Set up from the key and the IV',
        text: 'The block cipher Serpent, cut to 24 rounds, encrypts the IV under the key. Its block after round 12 fills s6 to s9; after round 18, s4, s5, R1 and R2; and at the end, s0 to s3.',
      };
    case 'fsm':
      return {
        title: `${place}: update R1 and R2`,
        text: `R1 was ${steps[step].before.r1 & 1 ? 'odd, so s1 xor s8' : 'even, so s1 alone'} is added to R2 to make the new R1. The new R2 is the old R1, multiplied by a constant and rotated. The choice and the product make this part non-linear.`,
      };
    case 'f':
      return {
        title: `${place}: compute f`,
        text: 'The top cell is added to the new R1, and the new R2 is XORed in. The result is not output yet: it waits until there are four.',
      };
    case 'shift':
      return {
        title: `${place}: move the LFSR`,
        text: 'The cells move down, and s0 drops out to be kept as v. The new s9 is the old one XOR s3 divided by α XOR s0 times α, in GF(2³²), which gives a period of 2³²⁰ − 1.',
      };
    case 'substitute':
      return {
        title: `${four}: the S-box`,
        text: 'Each column of bits of the four f words is a 4-bit number, and Serpent’s S-box 2 replaces it. That ties four steps together, so no output shows any one f.',
      };
    case 'output':
      return {
        title: `${four}: 16 bytes of keystream`,
        text: 'The S-box’s words are XORed with the four cells that dropped out, and written lowest byte first. The LFSR brings good statistics, and the rest hides its linearity.',
      };
  }
}
