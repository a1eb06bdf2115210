import { CHACHA } from './arx-designs.js';
import { add, range, rotl, type Words, xor } from './words.js';

/** Undoes ChaCha's rounds with no key: the state as given, then after each round that is undone. */
export function undoRounds(output: Words, rounds: number): Words[] {
  const states = [output];
  const state = [...output];
  for (const round of range(rounds).reverse()) {
    for (const words of CHACHA.rounds[round % 2].groups) {
      for (const { kind, target, sources, amount } of CHACHA.operations.toReversed()) {
        const [word, other] = [state[words[target]], state[words[sources[1]]]];
        state[words[target]] =
          kind === 'rotate' ? rotl(word, 32 - amount) : kind === 'xor' ? xor(word, other) : add(word, -other);
      }
    }
    states.push([...state]);
  }
  return states;
}
