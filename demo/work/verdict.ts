// Compares a printout with the right values and, where they differ, with what each usual mistake would print.
import { Problem } from '../trace/hex-text.js';
import { type Alignment, align, matchedIn, type Placing, spanOf } from './align.js';
import type { Expected } from './checkpoint.js';
import { agreementOf, type Cell, causeIn, cellsOf, suspectsFor } from './difference.js';
import { readPrintout } from './printout.js';
import { readingsOf, type Value } from './readings.js';

export interface Mistake {
  /** Names it, and says what is right. */
  readonly advice: string;
  readonly expected: Expected;
}

export interface Exercise {
  readonly expected: Expected;
  /** The likeliest first. */
  readonly mistakes: readonly Mistake[];
}

export interface Verdict {
  /** `unfinished`: all that was compared is right, but that does not show that the program is. */
  readonly kind: 'right' | 'unfinished' | 'wrong';
  /** How many values match, from the first. */
  readonly matching: number;
  /** The checkpoint of the first difference, or else the last one. */
  readonly name: string;
  readonly cells: readonly Cell[];
  readonly advice: string | undefined;
  /** Where `name` is only a guess: every checkpoint that it could be. */
  readonly choices?: readonly string[];
}

const ADVICE = {
  unfed:
    'The feed-forward is missing, or was not printed. If this state is your output, add the initial state to it, word by word.',
  message: 'The message and the ciphertext were not checked. Print the keystream as well.',
  onlyWords:
    'These are words. As keystream, each must be written lowest byte first: print the bytes to check that too.',
  tooLong: 'The values after that were not checked.',
  lost: 'Nothing that you pasted matches. Are the cipher and the inputs here those that your program used?',
};

const isWhole = ({ reach, values }: Alignment): boolean => reach === values.length;
const isPerfect = (alignment: Alignment): boolean => isWhole(alignment) && alignment.oddities === 0;
const oversized = ({ values }: Alignment): number => values.filter(({ number }) => number >= 2 ** 32).length;

/** Negative if `a` explains more than `b`, or as much but more simply. */
function byFit(a: Alignment, b: Alignment): number {
  if (isWhole(a) && isWhole(b)) return a.oddities - b.oddities;
  return Number(isWhole(b)) - Number(isWhole(a)) || b.reach - a.reach;
}

function verdictAt(kind: Verdict['kind'], placing: Placing, values: readonly Value[], advice?: string): Verdict {
  const matching = placing.start + matchedIn(placing, values);
  return { kind, matching, name: placing.checkpoint.name, cells: cellsOf(placing, values), advice };
}

function whenMistaken({ path, values }: Alignment, advice: string, expected: Expected): Verdict | undefined {
  const corrected = path.flatMap((placing) => {
    const checkpoint = expected(placing.block).find(({ name }) => name === placing.checkpoint.name);
    return checkpoint ? [{ ...placing, checkpoint }] : [];
  });
  const first = corrected.find((placing) => matchedIn(placing, values) < spanOf(placing, values));
  // A program that runs too many rounds prints no wrong value until its output.
  const shown = first ?? (corrected.length < path.length ? corrected.at(-1) : undefined);
  return shown && verdictAt('wrong', shown, values, advice);
}

/** The mistake that explains the most, if one explains more than a right program does. */
function tryMistakes({ expected, mistakes }: Exercise, asRight: readonly Alignment[]): Verdict | undefined {
  let [best, verdict]: [Alignment, Verdict | undefined] = [asRight[0], undefined];
  for (const mistake of mistakes) {
    for (const { values } of asRight) {
      const alignment = align(values, mistake.expected);
      const better = byFit(alignment, best) < 0 && whenMistaken(alignment, mistake.advice, expected);
      if (better) [best, verdict] = [alignment, better];
      if (isPerfect(best)) return verdict;
    }
  }
  return verdict;
}

function whenMatching(alignment: Alignment, hasMessage: boolean): Verdict {
  const { path, values } = alignment;
  const roles = path.map(({ checkpoint }) => checkpoint.role);
  const isUnfed = roles.includes('unfed') && !roles.includes('output');
  const advice =
    (!isWhole(alignment) && ADVICE.tooLong) || (isUnfed && ADVICE.unfed) || (hasMessage && ADVICE.message) || undefined;
  const last = path[path.length - 1];
  if (advice) return verdictAt('unfinished', last, values, advice);
  const outputs = path.filter(({ checkpoint }) => checkpoint.role === 'output');
  const showsByteOrder = outputs.some(({ form }) => form.size === form.reverses);
  return verdictAt('right', last, values, outputs.length > 0 && !showsByteOrder ? ADVICE.onlyWords : undefined);
}

function whenUnexplained(alignments: readonly Alignment[], expected: Expected, meantAs: string | undefined): Verdict {
  const [{ alignment, suspects, agreement }] = alignments
    .map((alignment) => {
      const suspects = suspectsFor(alignment, expected);
      return { alignment, suspects, agreement: agreementOf(suspects[0], alignment.values) };
    })
    .sort((a, b) => b.agreement - a.agreement || oversized(a.alignment) - oversized(b.alignment));
  const { values, reach } = alignment;
  const chosen = suspects.find(({ checkpoint }) => agreement === 0 && checkpoint.name === meantAs) ?? suspects[0];
  const advice = causeIn(chosen, values) ?? (reach + agreement === 0 ? ADVICE.lost : undefined);
  const verdict = verdictAt('wrong', chosen, values, advice);
  if (agreement > 0) return verdict;
  const inOrder = suspects.toSorted((a, b) => a.block - b.block || a.index - b.index);
  return { ...verdict, choices: [...new Set(inOrder.map(({ checkpoint }) => checkpoint.name))] };
}

/** Nothing if the text is blank. `meantAs` is one of an earlier verdict's `choices`. */
export function checkWork(text: string, exercise: Exercise, meantAs?: string): Verdict | undefined {
  if (text.trim() === '') return undefined;
  const { expected } = exercise;
  const printout = readPrintout(text);
  const readings = readingsOf(printout);
  if (readings.length === 0)
    throw new Problem(printout.hasMessage ? ADVICE.message : 'There are no values in this text, only words.');

  const alignments = readings.map((values) => align(values, expected)).sort(byFit);
  const [best] = alignments;
  const last = best.path.at(-1);
  const isCutOff = last !== undefined && expected(last.block + 1).length === 0;
  if (isCutOff || isPerfect(best)) return whenMatching(best, printout.hasMessage);

  const likely = alignments.filter((other) => byFit(best, other) === 0);
  const mistaken = tryMistakes(exercise, likely);
  if (mistaken) return mistaken;
  return isWhole(best) ? whenMatching(best, printout.hasMessage) : whenUnexplained(likely, expected, meantAs);
}
