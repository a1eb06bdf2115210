// Where printed values leave the right ones, word by word.
import { chunks, hexWord, range } from '../trace/words.js';
import { type Alignment, agreesAt, matchedIn, type Placing, placingsAfter, spanOf, unsigned } from './align.js';
import { type Expected, lengthIn, swapWord, valueAt } from './checkpoint.js';
import type { Value } from './readings.js';

export interface Cell {
  readonly label: string;
  readonly right: string;
  /** Shorter, or empty, where the printout ends. */
  readonly yours: string;
  readonly differs: boolean;
}

/** No checkpoint has more words than this, so none that starts earlier can hold the difference. */
const LOOK_BACK = 16;

export function cellsOf(placing: Placing, values: readonly Value[]): Cell[] {
  const { checkpoint, form, start } = placing;
  const cellBytes = checkpoint.bytes.length / checkpoint.labels.length;
  const perCell = (Number.isFinite(cellBytes) ? cellBytes : 4) / form.size;
  const span = spanOf(placing, values);
  const spell = (numbers: number[]): string => numbers.map((number) => hexWord(number, 2 * form.size)).join('');
  return chunks(range(lengthIn(checkpoint, form)), perCell).map((places, cell) => {
    const printed = places.filter((i) => i < span);
    return {
      label: checkpoint.labels[cell] ?? `bytes ${4 * cell} to ${4 * cell + 3}`,
      right: spell(places.map((i) => valueAt(checkpoint, form, i))),
      yours: spell(printed.map((i) => unsigned(values[start + i], form))),
      differs: printed.some((i) => !agreesAt(placing, values, i)),
    };
  });
}

/** A cause that shows in the first wrong value itself. */
export function causeIn(placing: Placing, values: readonly Value[]): string | undefined {
  const { checkpoint, form, start } = placing;
  const at = matchedIn(placing, values);
  const [yours, right] = [unsigned(values[start + at], form), valueAt(checkpoint, form, at)];
  if (yours >= 2 ** 32)
    return `Overflow: ${values[start + at].printed} has more than 32 bits. Cut every sum and rotation with & 0xffffffff.`;
  if (form.size > 1 && yours === swapWord(right, form.size))
    return 'Byte order: your word has the right bytes in reverse. Words are read and written lowest byte first (little-endian).';
  return undefined;
}

/** How many values are right although they follow a wrong one, or come before it. Small ones agree by chance. */
export function agreementOf(placing: Placing, values: readonly Value[]): number {
  const agreeing = range(spanOf(placing, values)).filter((i) => agreesAt(placing, values, i)).length;
  return agreeing * placing.form.size >= 4 ? agreeing : 0;
}

/** With no value in common, the best guess is that the program goes on as it began, or ends with its output. */
function likelihoodOf(placing: Placing, { path, values }: Alignment): number {
  const [before, last] = [path.at(-2), path.at(-1)];
  const { checkpoint, block, index, isRepeat } = placing;
  const keepsPace = last && before && block === last.block && index - last.index === last.index - before.index;
  const isAhead = !last || block > last.block || index > last.index;
  const isEnding = checkpoint.role === 'output' && values.length - placing.start <= lengthIn(checkpoint, placing.form);
  return [!isRepeat && isAhead, keepsPace, isEnding, checkpoint.role !== 'detail'].reduce<number>(
    (score, holds) => 2 * score + Number(holds ?? false),
    0,
  );
}

/** The checkpoints that the first unexplained values may be meant as, the likeliest first. */
export function suspectsFor(alignment: Alignment, expected: Expected): Placing[] {
  const { path, reach, values } = alignment;
  const areBytes = values.slice(reach, reach + 4).every(({ number }) => Math.abs(number) < 256);
  const earlier = range(Math.min(LOOK_BACK, path.length)).flatMap((back) =>
    placingsAfter(path.slice(0, -back - 1), path[path.length - back - 1].start, expected).filter(
      (placing) =>
        placing.start + matchedIn(placing, values) >= reach && matchedIn(placing, values) < spanOf(placing, values),
    ),
  );
  return [...earlier, ...placingsAfter(path, reach, expected)]
    .filter((placing) => matchedIn(placing, values) < spanOf(placing, values))
    .map((placing) => ({
      placing,
      agreement: agreementOf(placing, values),
      suits: Number((placing.form.size === 1) === areBytes && !placing.form.isRare),
      likelihood: likelihoodOf(placing, alignment),
    }))
    .sort((a, b) => b.agreement - a.agreement || b.suits - a.suits || b.likelihood - a.likelihood)
    .map(({ placing }) => placing);
}
