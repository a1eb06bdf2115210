// SOSEMANUK as an exercise. A block is four steps and their keystream, and the first also holds the set-up.
import { ROTATION, type SosemanukState, type SosemanukTrace, traceSosemanuk } from '../trace/sosemanuk.js';
import { range, toBytes } from '../trace/words.js';
import type { Exercise, Inputs, Program, State } from './exercise.js';
import { commonMistakes, lazily, MOST_BYTES, state } from './exercise.js';

const registersOf = ({ cells, r1, r2 }: SosemanukState, when: string): State[] => [
  state(`the LFSR ${when}`, cells),
  state(`R1 ${when}`, [r1]),
  state(`R2 ${when}`, [r2]),
];

const setUpOf = ({ subkeys, serpent, loaded }: SosemanukTrace): State[] => [
  ...subkeys.flatMap((key, i) => [state(`subkey ${i}`, key), state(`subkey ${i}, last word first`, key.toReversed())]),
  ...Object.entries(serpent).map(([round, block]) => state(`Serpent’s block after round ${round}`, block)),
  ...registersOf(loaded, 'after the set-up'),
];

function programOf(inputs: Inputs, rotation = ROTATION): Program {
  let trace: SosemanukTrace | undefined;
  return lazily((block) => {
    trace ??= traceSosemanuk(inputs, MOST_BYTES / 4, rotation);
    const states = block === 0 ? setUpOf(trace) : [];
    for (let i = 4 * block; i < 4 * block + 4; i++) {
      const { before, after, f } = trace.steps[i];
      states.push(...registersOf(after, `after step ${i + 1}`), state(`f of step ${i + 1}`, [f]));
      states.push(state(`v of step ${i + 1}`, [before.cells[0]]), state(`s9 after step ${i + 1}`, [after.cells[9]]));
    }
    const { substituted, z } = trace.outputs[block];
    return {
      states: [...states, state(`the S-box’s output in block ${block + 1}`, substituted)],
      keystream: toBytes(z),
    };
  });
}

export function sosemanukExercise(inputs: Inputs): Exercise {
  const mistakes = commonMistakes(inputs, 4, programOf);
  for (const count of range(32)) {
    const how = count === 32 - ROTATION ? 'right' : `by ${count}`;
    mistakes[`Rotation: you rotate R1’s product ${how}. It goes left by ${ROTATION}.`] = programOf(inputs, count);
  }
  return { ...inputs, right: programOf(inputs), mistakes };
}
