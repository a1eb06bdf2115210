// SNOW-V as an exercise. A block is one step's keystream, and the first also holds the whole set-up.
import { SET_UP_STEPS, type SnowVInputs, type SnowVState, type SnowVTrace, traceSnowV } from '../trace/snow-v.js';
import type { Words } from '../trace/words.js';
import { byteString, type Checkpoint, type Expected, lazily, numbered, swapEach, words } from './checkpoint.js';
import { BLOCKS, type Fault, inputCheckpoints, misreadings, WRITTEN_BIG_ENDIAN } from './common.js';
import type { Exercise } from './verdict.js';

interface Program extends SnowVInputs {
  write(z: Words): Words;
}

function stateCheckpoints(state: SnowVState, when: string): Checkpoint[] {
  const registers = (['a', 'b'] as const).flatMap((name) => {
    const [title, labels] = [`LFSR ${name.toUpperCase()} ${when}`, numbered(name, 16)];
    return [
      words(name, title, state[name], 'state', labels, 2),
      words(name, `${title}, top cell first`, state[name].toReversed(), 'detail', labels.toReversed(), 2),
    ];
  });
  const machine = (['r1', 'r2', 'r3'] as const).map((name) =>
    byteString(name, `${name.toUpperCase()} ${when}`, state[name]),
  );
  return [...registers, ...machine];
}

function expectedOf(inputs: SnowVInputs, change: Partial<Program>): Expected {
  const program: Program = { ...inputs, write: (z) => z, ...change };
  const firstOutput = SET_UP_STEPS + (program.gcm ? 2 : 0);
  let trace: SnowVTrace | undefined;
  return lazily(BLOCKS, (block) => {
    trace ??= traceSnowV(program, BLOCKS + 2);
    const { loaded, steps } = trace;
    const stepCheckpoints = (i: number): Checkpoint[] => [
      byteString('t1', `T1 of step ${i + 1}`, steps[i].t1, 'detail'),
      byteString('t2', `T2 of step ${i + 1}`, steps[i].t2, 'detail'),
      i < firstOutput
        ? byteString('z', `z of step ${i + 1}`, program.write(steps[i].z))
        : byteString('keystream', `keystream block ${block + 1}`, program.write(steps[i].z), 'output'),
      ...stateCheckpoints(steps[i].after, `after step ${i + 1}`),
    ];
    if (block > 0) return stepCheckpoints(firstOutput + block);
    return [
      ...inputCheckpoints(inputs),
      ...stateCheckpoints(loaded, 'at the start'),
      ...steps.slice(0, firstOutput + 1).flatMap((_, i) => stepCheckpoints(i)),
    ];
  });
}

export function snowVExercise(inputs: SnowVInputs): Exercise {
  const faults: Fault<Program>[] = [
    ...misreadings(inputs, 2),
    [WRITTEN_BIG_ENDIAN, { write: (z) => swapEach(z, 4) }],
    [
      'Byte order: your whole z is in reverse. Byte 0 comes first, where a big number would print it last.',
      { write: (z) => z.toReversed() },
    ],
    [
      inputs.gcm
        ? 'The mode: that is plain SNOW-V. GCM loads a fixed text, and not zeros, into b0 to b7.'
        : 'The mode: that is SNOW-V-GCM. The plain cipher loads zeros into b0 to b7.',
      { gcm: !inputs.gcm },
    ],
  ];
  return {
    expected: expectedOf(inputs, {}),
    mistakes: faults.map(([advice, change]) => ({ advice, expected: expectedOf(inputs, change) })),
  };
}
