// Finds each printed state among those that a program goes through.
import { hexWord, range, swapEach, toBytes, toWords } from '../trace/words.js';
import { MOST_BYTES, type Program, type State } from './exercise.js';
import type { ReadLine } from './roles.js';
import type { Difference } from './verdict.js';

export interface Printed {
  readonly line: ReadLine;
  readonly value: number;
  readonly text: string;
  readonly endsSection: boolean;
}

/** A state laid against the printed values from `start`, of which the first `matched` agree. */
type Placing = State & { readonly block: number; readonly start: number; readonly matched: number };

export const printedIn = (lines: readonly ReadLine[]): Printed[] =>
  lines.flatMap((line, row) => {
    const last = line.section === lines[row + 1]?.section ? -1 : line.values.length - 1;
    return line.values.map((value, i) => ({ line, value, text: line.numbers[i], endsSection: i === last }));
  });

/** A state as it is, and in values of `size` bytes: in memory's order, or as its digits are written. */
function formsOf(state: State, size: number): State[] {
  if (size === state.size && size > 1) return [state];
  const bytes = toBytes(state.values, state.size);
  const orders = size === 1 ? [bytes, swapEach(bytes, state.size > 1 ? state.size : bytes.length)] : [bytes];
  return [state, ...orders.map((order) => ({ ...state, size, values: toWords(order, size) }))];
}

/** Every state of the first `blocks` blocks that agrees in at least its first `least` values. */
function placingsAt(printed: Printed[], start: number, program: Program, blocks: number, least: number): Placing[] {
  return range(blocks).flatMap((block) =>
    program.block(block).states.flatMap((state) =>
      formsOf(state, printed[start].line.size).flatMap((form) => {
        let matched = 0;
        while (matched < form.values.length && form.values[matched] === printed[start + matched]?.value) matched++;
        return matched < least ? [] : { ...form, block, start, matched };
      }),
    ),
  );
}

/** Whether a heading such as "After 20 rounds" or "Final state" stands over an earlier state. */
function isOverclaimed({ text, index, section }: ReadLine, state: State, program: Program): boolean {
  const title = `${section?.lines[0].index === index ? section.heading?.text : ''} ${text}`;
  const end = program.block(0).states.at(-2)?.round ?? 0;
  const count = /after (?:round )?(\d+)|final|after (?:\w+ )?rounds/i.exec(title);
  const isOutput = /output|keystream/i.test(title) && !/round|in(it|put)/i.test(title);
  const claimed = isOutput ? end : count ? Math.min(Number(count[1] ?? end), end - 1) : 0;
  return !/quarter|qr/i.test(title) && (state.round ?? end) < claimed;
}

/** The states that were `found`, and why the values go wrong after them. `outputBlocks` of output were printed too. */
export function followStates(printed: Printed[], program: Program, outputBlocks: number): Following {
  const found: Placing[] = [];
  let [at, blocks] = [0, Math.max(1, outputBlocks)];
  const isWhole = ({ matched, values, size }: Placing): boolean =>
    matched === values.length || (matched * size >= 4 && printed[at + matched - 1].endsSection);
  while (at < printed.length) {
    const fitting = placingsAt(printed, at, program, blocks, 1).filter(isWhole);
    const [best] = fitting.sort((a, b) => b.matched - a.matched || (b.round ?? 0) - (a.round ?? 0));
    if (best === undefined) return { found, explain: () => differenceAt(printed, at, found, program, blocks) };
    found.push(best);
    at += best.matched;
    blocks = Math.min(Math.max(blocks, best.block + 2), MOST_BYTES / program.block(0).keystream.length);
  }
  const last = found.at(-1);
  if (!last || outputBlocks > 0 || !isOverclaimed(printed[last.start].line, last, program)) return { found };
  const fact = `Its heading promises a later state, but this is ${last.name}.`;
  return { found, explain: () => ({ ...printed[last.start], fact, right: [], yours: [] }) };
}

type Following = { readonly found: readonly State[]; explain?(): Difference };

/** The printed values are compared with a state only if they have more in common with it than chance would give. */
function differenceAt(printed: Printed[], at: number, found: Placing[], program: Program, blocks: number): Difference {
  const common = ({ values, start }: Placing): number =>
    values.filter((value, i) => value !== 0 && value === printed[start + i]?.value).length;
  const seen = ({ name }: Placing): number => Number(found.some((state) => state.name === name));
  // The wrong value may lie inside a state whose first values were taken for shorter states.
  const [near] = [...found.slice(-16).map(({ start }) => start), at]
    .flatMap((start) => placingsAt(printed, start, program, blocks, at - start))
    .filter(({ start, matched, values }) => matched < Math.min(values.length, printed.length - start))
    .filter((one) => common(one) * one.size >= 4 && 4 * common(one) >= one.values.length)
    .sort((a, b) => common(b) - common(a) || seen(a) - seen(b));
  const unknown = printed[at].value >= 2 ** 32 ? 'It has more than 32 bits.' : 'No state of the cipher starts with it.';
  if (near === undefined) return { ...printed[at], fact: unknown, right: [], yours: [] };
  const right = near.values.map((value) => hexWord(value, 2 * near.size));
  const yours = printed.slice(near.start, near.start + right.length).map(({ value }) => hexWord(value, 2 * near.size));
  const fact = `The values around it are those of ${near.name}, which has ${right[near.matched]} there.`;
  return { ...printed[near.start + near.matched], fact, right, yours };
}
