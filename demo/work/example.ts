import { chunks, spelled, type Words } from '../trace/words.js';
import type { Exercise } from './exercise.js';

const rowsOf = (values: Words, size: number): string[] =>
  chunks(values, 16 / size).map((row) => spelled(row, 2 * size));

/** A first state and a block of keystream, as a program with the first of the usual mistakes prints them. */
export function exampleOf({ mistakes }: Exercise): string {
  const { states, keystream } = Object.values(mistakes)[0].block(0);
  return ['First state:', ...rowsOf(states[0].values, states[0].size), 'Keystream:', ...rowsOf(keystream, 1)].join(
    '\n',
  );
}
