// The checks hold the traces to the published values and to the real library, in the visitor's own browser.
import { randomBytes } from 'snowmelt';
import { hexBytes, range, type Words } from '../trace/words.js';

export interface Check {
  readonly claim: string;
  /** Nothing where it does not apply. */
  holds(): boolean | undefined;
}

const RANDOM_CASES = 8;

export const random = (length: number): number[] => [...randomBytes(length)];
export const bytes = (values: Words): Uint8Array => Uint8Array.from(values);
export const same = (ours: Words, theirs: Uint8Array): boolean => hexBytes(ours) === hexBytes([...theirs]);

export function againstLibrary<Inputs>(
  agrees: (inputs: Inputs) => boolean | undefined,
  inputs: Inputs,
  randomInputs: () => Inputs,
): Check[] {
  return [
    { claim: 'Equals the snowmelt library on your inputs', holds: () => agrees(inputs) },
    {
      claim: `Equals it on ${RANDOM_CASES} fresh random inputs`,
      holds: () => range(RANDOM_CASES).every(() => agrees(randomInputs())),
    },
  ];
}
