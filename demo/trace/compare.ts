// Finds the first word in which pasted values differ from a trace, and guesses why.
import type { Checkpoint, Series } from './checkpoints.js';
import { byteDigits, hexTokens, Problem } from './hex-text.js';
import { chunks, type Words } from './words.js';

/** The series for the real inputs, or for what a faulty program would make of them. */
export type SeriesFor = (misread: {
  key?: (bytes: Words) => Words;
  nonce?: (bytes: Words) => Words;
}) => readonly Series[];

export interface Comparison {
  readonly pasted: number;
  readonly matching: number;
  /** The checkpoint of the first difference, or else the last one that was reached, and the pasted words for it. */
  readonly checkpoint: Checkpoint;
  readonly yours: readonly string[];
  /** The place in the checkpoint of the first word that differs. */
  readonly differsAt: number | undefined;
  /** How many words go on past the end of the series. */
  readonly extra: number;
  readonly hint: string | undefined;
}

const swapBytes = (digits: string): string => (digits.match(/../g) ?? []).reverse().join('');
const cut = (digits: string, size: number): string[] => digits.match(new RegExp(`.{1,${size}}`, 'g')) ?? [];

function wordsIn(tokens: readonly string[], { holds, checkpoints }: Series): string[] {
  const size = checkpoints[0].words[0].length;
  if (holds === 'bytes') return cut(byteDigits(tokens), size);
  // A list of bytes is a dump of little-endian memory.
  if (tokens.length >= size / 2 && tokens.every(({ length }) => length <= 2)) {
    return cut(byteDigits(tokens), size).map((word) => swapBytes(word).padStart(size, '0'));
  }
  return tokens.flatMap((token, i) => {
    if (token.length <= size || token.length % size === 0)
      return cut(token, size).map((word) => word.padStart(size, '0'));
    throw new Problem(
      `Value ${i + 1} has ${token.length} digits, but a word has ${size}. Did a sum overflow without being cut to ${4 * size} bits?`,
    );
  });
}

const wordsFrom = ({ checkpoints }: Series, first: number): string[] =>
  checkpoints.slice(first).flatMap(({ words }) => words);

/** The last word of a byte string may be short. */
function matchingWords(yours: readonly string[], expected: readonly string[]): number {
  const index = yours.findIndex((word, i) => !expected[i]?.startsWith(word));
  return index < 0 ? yours.length : index;
}

function hintFor(
  yours: readonly string[],
  matching: number,
  seriesFor: SeriesFor,
  series: Series,
  first: number,
): string | undefined {
  const expected = wordsFrom(series, first);
  const width = series.checkpoints[0].words.length;
  const explains = (mine: readonly string[], theirs: readonly string[]): boolean =>
    matchingWords(mine, theirs) > matching;

  if (expected[matching] === swapBytes(yours[matching])) {
    return 'Byte order: your word has the right bytes in reverse. Words are read from bytes, and written back, lowest byte first (little-endian).';
  }
  if (
    explains(
      chunks(yours, width).flatMap((words) => words.toReversed().map(swapBytes)),
      expected,
    )
  ) {
    return 'Byte order: your whole value is in reverse. Byte 0 comes first here, where a big number would print it last.';
  }
  for (const size of [4, 2]) {
    const swap = (bytes: Words): Words => chunks(bytes, size).flatMap((word) => word.reverse());
    for (const [what, misread] of Object.entries({
      key: { key: swap },
      nonce: { nonce: swap },
      'key and the nonce': { key: swap, nonce: swap },
    })) {
      const faulty = seriesFor(misread).find(({ id }) => id === series.id) as Series;
      if (explains(yours, wordsFrom(faulty, first))) {
        return `Byte order: you get this by reading the ${what} as big-endian words. Read the lowest byte first.`;
      }
    }
  }
  const start = matching - (matching % width);
  const own = yours.slice(start, start + width).join();
  const twin = seriesFor({})
    .flatMap(({ checkpoints }) => checkpoints)
    .find(({ words }) => words.join() === own);
  return twin && `Your values are right for ${twin.name}. Check which sequence is chosen above, and where it starts.`;
}

/** `first` is the checkpoint at which the text starts. Nothing if the text is blank. */
export function compare(text: string, seriesFor: SeriesFor, id: string, first: number): Comparison | undefined {
  const series = seriesFor({}).find((candidate) => candidate.id === id) as Series;
  const all = wordsIn(hexTokens(text), series);
  if (all.length === 0) return undefined;
  const expected = wordsFrom(series, first);
  const yours = all.slice(0, expected.length);
  const matching = matchingWords(yours, expected);
  const differs = matching < yours.length;
  const width = series.checkpoints[0].words.length;
  const index = Math.floor((differs ? matching : matching - 1) / width);
  return {
    pasted: yours.length,
    matching,
    checkpoint: series.checkpoints[first + index],
    yours: yours.slice(index * width, (index + 1) * width),
    differsAt: differs ? matching % width : undefined,
    extra: all.length - yours.length,
    hint: differs ? hintFor(yours, matching, seriesFor, series, first) : undefined,
  };
}
