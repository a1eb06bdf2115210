// SNOW-V as an exercise. A block is one step's keystream, and the first also holds the whole set-up.
import { SET_UP_STEPS, type SnowVInputs, type SnowVState, type SnowVTrace, traceSnowV } from '../trace/snow-v.js';
import { commonMistakes, type Exercise, lazily, MOST_BYTES, type Program, reversing, state } from './exercise.js';

const registersOf = ({ a, b, r1, r2, r3 }: SnowVState, when: string): ReturnType<typeof state>[] => [
  ...Object.entries({ A: a, B: b }).flatMap(([name, cells]) => [
    state(`LFSR ${name} ${when}`, cells, 2),
    state(`LFSR ${name} ${when}, top cell first`, cells.toReversed(), 2),
  ]),
  ...[r1, r2, r3].map((bytes, i) => state(`R${i + 1} ${when}`, bytes, 1)),
];

function programOf(inputs: SnowVInputs): Program {
  const firstOutput = SET_UP_STEPS + (inputs.gcm ? 2 : 0);
  let trace: SnowVTrace | undefined;
  return lazily((block) => {
    trace ??= traceSnowV(inputs, MOST_BYTES / 16 + 2);
    const states = block === 0 ? registersOf(trace.loaded, 'at the start') : [];
    for (let i = block === 0 ? 0 : firstOutput + block; i <= firstOutput + block; i++) {
      const { t1, t2, z, after } = trace.steps[i];
      states.push(state(`T1 of step ${i + 1}`, t1, 1), state(`T2 of step ${i + 1}`, t2, 1));
      if (i < firstOutput) states.push(state(`z of step ${i + 1}`, z, 1));
      states.push(...registersOf(after, `after step ${i + 1}`));
    }
    return { states, keystream: trace.steps[firstOutput + block].z };
  });
}

export function snowVExercise(inputs: SnowVInputs): Exercise {
  const right = programOf(inputs);
  const mode = inputs.gcm ? 'plain SNOW-V. GCM loads a fixed text' : 'SNOW-V-GCM. The plain cipher loads zeros';
  const mistakes = {
    ...commonMistakes(inputs, 2, (change) => programOf({ ...inputs, ...change })),
    'Byte order: your whole z is in reverse, as a big number would print it. Byte 0 comes first.': reversing(right, 16),
    [`The mode: that is ${mode} into b0 to b7.`]: programOf({ ...inputs, gcm: !inputs.gcm }),
  };
  return { ...inputs, right, mistakes };
}
