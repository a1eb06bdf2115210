// Follows printed values through a cipher's checkpoints, whichever of them the program chose to print.
import { type Checkpoint, type Expected, type Form, lengthIn, valueAt } from './checkpoint.js';
import type { Value } from './readings.js';

/** A checkpoint, laid against the values from `start`. */
export interface Placing {
  readonly checkpoint: Checkpoint;
  readonly block: number;
  /** Its place in its block. */
  readonly index: number;
  readonly form: Form;
  readonly start: number;
  readonly isRepeat: boolean;
}

export interface Alignment {
  readonly values: readonly Value[];
  /** What matched, in order. Only the last can be cut short, by the end of the values. */
  readonly path: readonly Placing[];
  /** How many values that covers. */
  readonly reach: number;
  /** How many things on the path a right program would seldom do. */
  readonly oddities: number;
}

/** A few bytes would match some checkpoint's start by chance. */
const LEAST_BYTES = 4;

export const unsigned = ({ number }: Value, { size }: Form): number =>
  number < 0 ? number + (size === 4 ? 2 ** 32 : 1 << (8 * size)) : number;

/** How many of the values fall within the checkpoint. */
export const spanOf = ({ checkpoint, form, start }: Placing, values: readonly Value[]): number =>
  Math.min(lengthIn(checkpoint, form), values.length - start);

export const agreesAt = ({ checkpoint, form, start }: Placing, values: readonly Value[], i: number): boolean =>
  unsigned(values[start + i], form) === valueAt(checkpoint, form, i);

/** The place of the first value that differs, or the span if none does. */
export function matchedIn(placing: Placing, values: readonly Value[]): number {
  const span = spanOf(placing, values);
  let count = 0;
  while (count < span && agreesAt(placing, values, count)) count++;
  return count;
}

/**
 * What may follow `path`, among the forms that are `wanted`. A series goes forward and skips no block,
 * or a counter that is stuck or jumps would pass.
 */
export function placingsAfter(
  path: readonly Placing[],
  start: number,
  expected: Expected,
  wanted: (checkpoint: Checkpoint, form: Form) => boolean = () => true,
): Placing[] {
  const latest = new Map<string, Placing>();
  for (const placing of path) latest.set(placing.checkpoint.series, placing);
  const reached = [0, ...[...latest.values()].map(({ block }) => block)];
  const furthest = Math.max(...reached);
  const placings: Placing[] = [];
  for (let block = 0; block <= furthest + Math.sign(path.length); block++) {
    if (!reached.includes(block) && !reached.includes(block - 1)) continue;
    expected(block).forEach((checkpoint, index) => {
      for (const form of checkpoint.forms) {
        if (!wanted(checkpoint, form)) continue;
        const last = latest.get(checkpoint.series);
        const follows = last
          ? block === last.block + 1 || (block === last.block && index >= last.index)
          : block === 0 || block === furthest;
        if (follows)
          placings.push({ checkpoint, block, index, form, start, isRepeat: last?.checkpoint === checkpoint });
      }
    });
  }
  return placings;
}

export function align(values: readonly Value[], expected: Expected): Alignment {
  const path: Placing[] = [];
  let reach = 0;
  function fits(placing: Placing): boolean {
    const span = spanOf(placing, values);
    if (matchedIn(placing, values) < span) return false;
    const continues = placing.checkpoint.series === path.at(-1)?.checkpoint.series;
    return span === lengthIn(placing.checkpoint, placing.form) || span * placing.form.size >= LEAST_BYTES || continues;
  }
  const startsRight = (checkpoint: Checkpoint, form: Form): boolean =>
    valueAt(checkpoint, form, 0) === unsigned(values[reach], form);
  const unlikeliness = ({ form, isRepeat }: Placing): number => Number(form.isRare ?? false) + Number(isRepeat);
  while (reach < values.length) {
    const [best] = placingsAfter(path, reach, expected, startsRight)
      .filter(fits)
      .sort((a, b) => spanOf(b, values) - spanOf(a, values) || unlikeliness(a) - unlikeliness(b));
    if (best === undefined) break;
    path.push(best);
    reach += spanOf(best, values);
  }
  // Printing a state again on the way is usual. Ending on one that was already printed is not.
  const lastRepeats = path.length - 1 - path.findLastIndex(({ isRepeat }) => !isRepeat);
  return { values, path, reach, oddities: lastRepeats + path.filter(({ form }) => form.isRare).length };
}
