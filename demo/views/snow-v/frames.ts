// The steps of the SNOW-V view, and the words that go with each.
import { SET_UP_STEPS, type SnowVState, type SnowVTrace, TICKS } from '../../trace/snow-v.js';
import { range } from '../../trace/words.js';
import type { Caption } from '../../ui/stepper.js';

export interface Frame {
  readonly kind: 'load' | 'output' | 'fsm' | 'tick' | 'mix' | 'key';
  readonly step: number;
  readonly tick: number;
  readonly state: SnowVState;
}

export type Stride = 'tick' | 'eight' | 'step';

export function framesFor({ loaded, steps }: SnowVTrace): Frame[] {
  const frames = steps.flatMap(({ before, afterFsm, ticks, afterMixing, after }, step): Frame[] => {
    const frame = (kind: Frame['kind'], state: SnowVState, tick = 0): Frame => ({ kind, step, tick, state });
    return [
      frame('output', before),
      frame('fsm', afterFsm),
      ...range(TICKS).map((tick) => frame('tick', ticks[tick].after, tick)),
      ...(step < SET_UP_STEPS ? [frame('mix', afterMixing)] : []),
      ...(after === afterMixing ? [] : [frame('key', after)]),
    ];
  });
  return [{ kind: 'load', step: -1, tick: 0, state: loaded }, ...frames];
}

export function isStop({ kind, tick }: Frame, stride: Stride): boolean {
  return stride === 'step' ? kind === 'output' : stride === 'tick' || kind !== 'tick' || tick === TICKS - 1;
}

export function purposeOf(step: number, gcm: boolean): 'set-up' | 'hash key' | 'tag mask' | 'keystream' {
  if (step < SET_UP_STEPS) return 'set-up';
  return (gcm && (['hash key', 'tag mask'] as const)[step - SET_UP_STEPS]) || 'keystream';
}

const OUTPUT_TEXT = {
  'set-up': 'During the set-up nobody sees it: it will be fed back, to stir the key and the IV together.',
  'hash key':
    'GCM keeps this first output as its hash key H, the secret factor with which GHASH digests the ciphertext.',
  'tag mask': 'GCM keeps this second output as its tag mask. The tag is GHASH’s result XOR this mask, which hides H.',
  keystream: 'These 16 bytes are keystream, to be XORed with the message.',
};

export function captionFor({ kind, step, tick }: Frame, allTicks: boolean, gcm: boolean): Caption {
  const place =
    step < SET_UP_STEPS ? `Set-up step ${step + 1} of ${SET_UP_STEPS}` : `Output step ${step - SET_UP_STEPS + 1}`;
  const use = purposeOf(step, gcm);
  switch (kind) {
    case 'load':
      return {
        title: 'Load the key and the IV',
        text: `A takes the IV and half of the key. B takes ${gcm ? 'a fixed text, which sets GCM apart from the plain cipher,' : 'zeros'} and the other half. R1 to R3 start at zero, and sixteen steps must pass before any output is safe to use.`,
      };
    case 'output':
      return {
        title: `${place}: ${use === 'set-up' ? 'compute z' : `z is ${use === 'keystream' ? '' : 'the '}${use}`}`,
        text: `T1, the top half of B, is added to R1, and R2 is XORed in, which hides the linear LFSR. ${OUTPUT_TEXT[use]}`,
      };
    case 'fsm':
      return {
        title: `${place}: update R1, R2 and R3`,
        text: 'All at once, R1 passes through an AES round into R2, and R2 through another into R3. R1 takes R2 + (R3 xor T2) with its bytes transposed by sigma. This is the cipher’s non-linear part.',
      };
    case 'tick':
      return allTicks
        ? {
            title: `${place}: eight ticks`,
            text: 'Both registers move down by eight cells, so T1 and T2 are wholly new. No tap reaches a cell made in these ticks, so SIMD code does all eight at once.',
          }
        : {
            title: `${place}: tick ${tick + 1} of ${TICKS}`,
            text: 'Each register moves down one cell. Its new top cell is the XOR of three of its own, two of them multiplied in GF(2¹⁶), and the cell that the other register drops. That gives a period of 2⁵¹² − 1.',
          };
    case 'mix':
      return {
        title: `${place}: feed z back`,
        text: 'This step’s z is XORed into the top half of A. That brings the non-linear part into the LFSRs, so that every cell comes to depend on the whole key and IV.',
      };
    case 'key':
      return {
        title: `${place}: add the key again`,
        text: `The ${step === SET_UP_STEPS - 1 ? 'second' : 'first'} half of the key is XORed into R1. Someone who learns the state later cannot then run the set-up backwards without the key.`,
      };
  }
}
