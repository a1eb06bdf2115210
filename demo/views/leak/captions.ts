// The frames of "Leak by table": two that set the scene, one for each step that is watched, and the cure.
import { type Knowledge, knownIn, LFSR_BITS, WATCHED_STEPS } from '../../trace/leak.js';
import type { Caption } from '../../ui/caption.js';

export const FRAMES = WATCHED_STEPS + 3;
export const CURE = FRAMES - 1;

export const stepsWatched = (frame: number): number => Math.min(WATCHED_STEPS, Math.max(0, frame - 1));
export const isStop = (frame: number): boolean => frame <= 4 || frame % 10 === 1 || frame >= CURE - 1;

/** `learnt` is what the tables give away after each step. How much that is does not depend on the key. */
export function captionFor(frame: number, usesTables: boolean, learnt: readonly Knowledge[]): Caption {
  const step = stepsWatched(frame);
  if (frame === CURE)
    return {
      title: 'The cure: the same addresses for every key',
      text: 'Each entry is an XOR of eight constants, one for each bit of its index. So snowmelt reads all of them at every step, and masks decide which count. The result is the same, and there is nothing to watch.',
    };
  if (frame === 0)
    return {
      title: usesTables ? 'Two tables, indexed by secrets' : 'Sixteen constants, and no table',
      text: `Each step of SOSEMANUK’s shift register (LFSR) multiplies one cell by α and another by α⁻¹. ${usesTables ? 'The usual code looks both up in tables of 256 words, indexed by a byte of the secret cell.' : 'Constant-time code builds both from eight constants, with a mask for each bit of a secret byte.'}`,
    };
  if (frame === 1)
    return {
      title: 'A neighbour can tell which line was read',
      text: 'Memory is cached in lines of 64 bytes, and a line that was just read is quicker to read again. Another program on the same processor can time its own reads, and so learn the lines, though never their contents.',
    };
  if (!usesTables)
    return {
      title: `Step ${step}: the same line for both keys`,
      text: 'Whatever the secret bytes are, they only make masks. All sixteen constants are read, in the same order, so the observer learns nothing.',
    };
  if (step === WATCHED_STEPS)
    return {
      title: `Step ${step}: the whole LFSR is known`,
      text: `The equations now fix all ${LFSR_BITS} bits, and with them every later cell. Only R1 and R2, 64 bits, still guard the keystream. The cipher’s mathematics was never broken: its code gave the secret away.`,
    };
  return {
    title: `Step ${step}: ${learnt[step - 1].equations} equations fix ${knownIn(learnt[step - 1])} bits`,
    text:
      step <= 3
        ? `A line holds 16 entries, so it gives away the top four bits of an index. This step’s indices are the top byte of what began as s${step - 1}, and the low byte of s${step + 2}. So the lines depend on the key.`
        : 'Each step shows eight bits. But a bit of a new cell is an XOR of many bits of the first ten, so it is only an equation about them. The count of fixed bits stalls while equations pile up, and then it jumps.',
  };
}
