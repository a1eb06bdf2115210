// The steps of the SNOW-V view, and the words that go with each.
import { type Design, SET_UP_STEPS, SNOW_5G, type SnowVState, type SnowVTrace, TICKS } from '../../trace/snow-v.js';
import { hexBytes, range } from '../../trace/words.js';
import type { Caption } from '../../ui/caption.js';

export interface Frame {
  /** `eight` is all the ticks at once, and `whole` is all of a step. */
  readonly kind: 'load' | 'output' | 'fsm' | 'tick' | 'eight' | 'mix' | 'key' | 'whole';
  readonly design: Design;
  readonly step: number;
  readonly tick: number;
  /** What the frame's formulas read: the state before it. */
  readonly state: SnowVState;
}

export type Stride = 'tick' | 'eight' | 'step';

/** Every stride has as many frames, so that a place in the address means the same in each. */
export function framesFor(design: Design, { loaded, steps }: SnowVTrace, stride: Stride): Frame[] {
  const frames = steps.flatMap(({ before, afterFsm, ticks, afterMixing, after }, step): Frame[] => {
    const frame = (kind: Frame['kind'], state: SnowVState, tick = 0): Frame => ({ kind, design, step, tick, state });
    const ticked = [afterFsm, ...ticks.map((tick) => tick.after)];
    return [
      frame(stride === 'step' ? 'whole' : 'output', before),
      frame('fsm', before),
      ...range(TICKS).map((tick) =>
        stride !== 'tick' && tick === 0 ? frame('eight', afterFsm) : frame('tick', ticked[tick], tick),
      ),
      ...(step < SET_UP_STEPS ? [frame('mix', ticked[TICKS])] : []),
      ...(after === afterMixing ? [] : [frame('key', afterMixing)]),
    ];
  });
  return [{ kind: 'load', design, step: -1, tick: 0, state: loaded }, ...frames];
}

export const isStop = ({ kind }: Frame, stride: Stride): boolean =>
  stride === 'step' ? kind === 'whole' || kind === 'load' : stride === 'tick' || kind !== 'tick';

/** The frame that shows `index` at this stride: the start of its eight ticks, or of its step. */
export const stopFor = (frames: readonly Frame[], index: number, stride: Stride): number =>
  frames.findLastIndex((frame, i) => i <= index && isStop(frame, stride));

/** Whether one of these parts of a step happens in the frame. */
export const does = ({ kind }: Frame, ...parts: Frame['kind'][]): boolean => kind === 'whole' || parts.includes(kind);

export function purposeOf(step: number, gcm: boolean): 'set-up' | 'hash key' | 'tag mask' | 'keystream' {
  if (step < SET_UP_STEPS) return 'set-up';
  return (gcm && (['hash key', 'tag mask'] as const)[step - SET_UP_STEPS]) || 'keystream';
}

const OUTPUT_TEXT = {
  'set-up': 'During the set-up nobody sees it: it will be fed back, to stir the key and the IV together.',
  'hash key': 'GCM keeps this first output as its hash key H, the secret factor with which it digests the ciphertext.',
  'tag mask': 'GCM keeps this second output as its tag mask. The tag is the digest XOR this mask, which hides H.',
  keystream: 'These 16 bytes are keystream, to be XORed with the message.',
};

export interface Story {
  readonly trace: SnowVTrace;
  readonly gcm: boolean;
  /** After each step of the set-up: how many bits of the state would differ if the key's first bit did. */
  readonly changedBits: readonly number[];
}

function wholeStepText(step: number, { trace, gcm, changedBits }: Story): string {
  const z = `z = ${hexBytes(trace.steps[step].z.slice(0, 3))}…`;
  const changes = 'R1 to R3 are replaced, and both LFSRs tick eight times';
  if (step >= SET_UP_STEPS) return `This state gives ${z}; then ${changes}. ${OUTPUT_TEXT[purposeOf(step, gcm)]}`;
  const remark =
    step === 0
      ? 'R1 and R2 are still zero, so this z is half of the key: it must not be output.'
      : step >= SET_UP_STEPS - 2
        ? `Last, the ${step === SET_UP_STEPS - 1 ? 'second' : 'first'} half of the key is XORed into R1.`
        : `After it, one flipped key bit would have changed ${changedBits[step]} of the state’s 896.`;
  return `This state gives ${z}; then ${changes}, and z is XORed into the top half of A. ${remark}`;
}

export function captionFor({ kind, design, step, tick }: Frame, story: Story): Caption {
  const place = step < SET_UP_STEPS ? `Set-up step ${step + 1} of ${SET_UP_STEPS}` : `Step ${step + 1}`;
  const use = purposeOf(step, story.gcm);
  const output = `z is ${use === 'keystream' ? '' : 'the '}${use}`;
  switch (kind) {
    case 'load':
      return {
        title: 'Load the key and the IV (the nonce)',
        text: `A and B are linear feedback shift registers (LFSRs). A takes the IV and half of the key; B takes ${story.gcm ? 'GCM’s fixed text' : 'zeros'} and the other half. The finite state machine (FSM) starts at zero. No output is safe until 16 steps have passed.`,
      };
    case 'whole':
      return { title: use === 'set-up' ? place : `${place}: ${output}`, text: wholeStepText(step, story) };
    case 'output':
      return {
        title: `${place}: ${use === 'set-up' ? 'compute z' : output}`,
        text: `T1, the top half of B, is added to R1, and R2 is XORed in, which hides the linear LFSR. ${OUTPUT_TEXT[use]}`,
      };
    case 'fsm':
      return {
        title: `${place}: update R1, R2 and R3`,
        text: 'All at once, R1 passes through an AES round into R2, and R2 through another into R3. R1 takes R2 + (R3 xor T2) with its bytes transposed by sigma. This is the cipher’s non-linear part.',
      };
    case 'eight':
      return {
        title: `${place}: eight ticks`,
        text: 'Both registers are about to move down by eight cells, so T1 and T2 will be wholly new. No tap reaches a cell made in these ticks, so SIMD code does all eight at once.',
      };
    case 'tick':
      return {
        title: `${place}: tick ${tick + 1} of ${TICKS}`,
        text:
          design === SNOW_5G
            ? 'Each register is about to move down one cell. Its new top cell is the XOR of its two highlighted cells, the lower one multiplied, and the cell that the other register drops. SNOW-V has a fourth term.'
            : 'Each register is about to move down one cell. Its new top cell is the XOR of its three highlighted cells, two of them multiplied, and the cell that the other register drops. That gives a period of 2⁵¹² − 1.',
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
