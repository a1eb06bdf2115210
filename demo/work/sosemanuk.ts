// SOSEMANUK as an exercise. A block is four steps and their keystream, and the first also holds the set-up.
import {
  ROTATION,
  type SosemanukInputs,
  type SosemanukState,
  type SosemanukTrace,
  traceSosemanuk,
} from '../trace/sosemanuk.js';
import { range, toBytes, type Words } from '../trace/words.js';
import { byteString, type Checkpoint, type Expected, lazily, numbered, swapEach, words } from './checkpoint.js';
import { BLOCKS, type Fault, inputCheckpoints, misreadings, WRITTEN_BIG_ENDIAN } from './common.js';
import type { Exercise } from './verdict.js';

interface Program extends SosemanukInputs {
  readonly rotation: number;
  write(bytes: Words): Words;
}

const oneWord = (label: string, when: string, word: number, role?: Checkpoint['role']): Checkpoint =>
  words(label, `${label} ${when}`, [word], role, [label]);

const stateCheckpoints = ({ cells, r1, r2 }: SosemanukState, when: string): Checkpoint[] => [
  words('cells', `the LFSR ${when}`, cells, 'state', numbered('s', 10)),
  oneWord('R1', when, r1),
  oneWord('R2', when, r2),
];

const setUpCheckpoints = ({ subkeys, serpent, loaded }: SosemanukTrace): Checkpoint[] => [
  ...subkeys.flatMap((subkey, i) => [
    words('subkey', `subkey ${i}`, subkey, 'detail'),
    words('subkey', `subkey ${i}, last word first`, subkey.toReversed(), 'detail', numbered('word ', 4).reverse()),
  ]),
  ...Object.entries(serpent).map(([round, block]) =>
    words('serpent', `Serpent’s block after round ${round}`, block, 'detail'),
  ),
  ...stateCheckpoints(loaded, 'after the set-up'),
];

function expectedOf(inputs: SosemanukInputs, change: Partial<Program>): Expected {
  const program: Program = { ...inputs, rotation: ROTATION, write: (bytes) => bytes, ...change };
  let trace: SosemanukTrace | undefined;
  return lazily(BLOCKS, (block) => {
    trace ??= traceSosemanuk(program, 4 * BLOCKS, program.rotation);
    const steps = trace.steps.slice(4 * block, 4 * block + 4).flatMap(({ before, after, f }, i) => {
      const when = `step ${4 * block + i + 1}`;
      return [
        ...stateCheckpoints(after, `after ${when}`),
        oneWord('f', `of ${when}`, f),
        oneWord('v', `of ${when}`, before.cells[0], 'detail'),
        oneWord('the new s9', `of ${when}`, after.cells[9], 'detail'),
      ];
    });
    const { substituted, z } = trace.outputs[block];
    return [
      ...(block === 0 ? [...inputCheckpoints(inputs), ...setUpCheckpoints(trace)] : []),
      ...steps,
      words('y', `the S-box’s output for block ${block + 1}`, substituted, 'detail', numbered('y', 4)),
      byteString('keystream', `keystream block ${block + 1}`, program.write(toBytes(z)), 'output'),
    ];
  });
}

export function sosemanukExercise(inputs: SosemanukInputs): Exercise {
  const faults: Fault<Program>[] = [
    ...misreadings(inputs, 4),
    [WRITTEN_BIG_ENDIAN, { write: (bytes) => swapEach(bytes, 4) }],
    ...range(32).map(
      (rotation): Fault<Program> => [
        `Rotation: you rotate R1’s product ${rotation === 32 - ROTATION ? 'right' : `by ${rotation}`}. It goes left by ${ROTATION}.`,
        { rotation },
      ],
    ),
  ];
  return {
    expected: expectedOf(inputs, {}),
    mistakes: faults.map(([advice, change]) => ({ advice, expected: expectedOf(inputs, change) })),
  };
}
