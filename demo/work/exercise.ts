// A cipher as an exercise: what a right program computes, and what programs with the usual mistakes do.
import { hexWord, swapEach, toWords, type Words } from '../trace/words.js';

/** An intermediate value that a program may print. */
export interface State {
  readonly name: string;
  readonly values: Words;
  /** The bytes in each value. */
  readonly size: number;
  /** How many rounds are done, in a cipher that has rounds. The feed-forward counts as one more. */
  readonly round?: number | undefined;
}

export interface Program {
  /** One block of keystream, and the states that lead to it. */
  block(index: number): { readonly states: readonly State[]; readonly keystream: Words };
  /** How it prints a byte of output, if not as two hex digits. */
  spell?(byte: number): string;
}

/** Each program is under the advice that names its mistake. The first that fits a printout is named. */
export type Mistakes = Record<string, Program>;
export type Inputs = { readonly key: Words; readonly nonce: Words };
export type Exercise = Inputs & { readonly right: Program; readonly mistakes: Mistakes };

/** How many bytes of output are checked. */
export const MOST_BYTES = 2048;

export const state = (name: string, values: Words, size = 4, round?: number): State => ({ name, values, size, round });

/** Makes each block once, when it is asked for. The keystream, printed as words, counts as one more state. */
export function lazily(make: Program['block']): Program {
  const made: ReturnType<typeof make>[] = [];
  function block(index: number): ReturnType<typeof make> {
    if (index in made) return made[index];
    const { states, keystream } = make(index);
    made[index] = { states: [...states, state(`the words of block ${index + 1}`, toWords(keystream))], keystream };
    return made[index];
  }
  return { block };
}

/** The same program, but it reverses each `size` bytes of its keystream. */
export const reversing = ({ block }: Program, size: number): Program =>
  lazily((index) => ({ states: block(index).states.slice(0, -1), keystream: swapEach(block(index).keystream, size) }));

export const WRITING = 'you write the keystream’s words highest byte first. Write the lowest byte first.';

/** The mistakes that a program for any cipher can make. `programFor` is right, and reads words of `size` bytes. */
export function commonMistakes(inputs: Inputs, size: number, programFor: (inputs: Inputs) => Program): Mistakes {
  const { block } = programFor(inputs);
  const [key, nonce] = [inputs.key, inputs.nonce].map((bytes) => swapEach(bytes, size));
  const mistakes: Mistakes = { [`Byte order: ${WRITING}`]: reversing({ block }, 4) };
  for (const [what, change] of Object.entries({ key: { key }, nonce: { nonce }, 'key and nonce': { key, nonce } })) {
    const advice = `Byte order: you read the ${what} as big-endian words. Read the lowest byte first.`;
    mistakes[advice] = programFor({ ...inputs, ...change });
    mistakes[`${advice} Also, ${WRITING}`] = reversing(mistakes[advice], 4);
  }
  const widened = (byte: number): string => `${byte > 127 ? 'ffffff' : ''}${hexWord(byte, 2)}`;
  return {
    ...mistakes,
    'Padding: you print a byte below 16 as one digit. Use %02x.': { block, spell: (byte) => byte.toString(16) },
    'Signed bytes: you print ffffff before a byte above 127. Use uint8_t.': { block, spell: widened },
  };
}
