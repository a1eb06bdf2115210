import { describe, expect, test } from 'vitest';
import { RFC_BLOCK, SNOW_V, SOSEMANUK } from '../../demo/examples.js';
import { CHACHA, SALSA } from '../../demo/trace/arx-designs.js';
import { bytesOfHex, Problem } from '../../demo/trace/hex-text.js';
import { fromHex } from '../../demo/trace/words.js';
import { arxExercise } from '../../demo/work/arx.js';
import { exampleOf } from '../../demo/work/example.js';
import { snowVExercise } from '../../demo/work/snow-v.js';
import { sosemanukExercise } from '../../demo/work/sosemanuk.js';
import { checkWork } from '../../demo/work/verdict.js';
import { range, seeded } from '../support/bytes.js';
import { vectorJson, vectorTest } from '../support/outside.js';

const inputsOf = ({ key, nonce, iv }) => ({ key: fromHex(key), nonce: fromHex(nonce ?? iv) });
const reversed = (digits) => digits.match(/../g).reverse().join('');
const decimal = (word) => Number.parseInt(word, 16);
const binary = (word) => decimal(word).toString(2).padStart(32, '0');

const chacha = arxExercise(CHACHA, { ...inputsOf(RFC_BLOCK), counter: 1, rounds: 20 });
const snowV = snowVExercise({ ...inputsOf(SNOW_V), gcm: false });
const [MIXED, FINAL] = [RFC_BLOCK.mixed, RFC_BLOCK.final].map((state) => state.split(' '));
const WORDS = [...MIXED, ...FINAL];
const KEYSTREAM = FINAL.map(reversed).join('');

test.each([
  ['spaces', WORDS.join(' ')],
  [
    'a C array in upper case',
    `uint32_t s[32] = { ${WORDS.map((word) => `0X${word.toUpperCase()}UL`).join(',\r\n')}, };`,
  ],
  ['no leading zeros', `[${WORDS.map((word) => word.replace(/^0+/, '0x')).join(', ')}]`],
  ['NumPy’s scalars', `[${WORDS.map((word) => `np.uint32(${decimal(word)})`).join(', ')}]`],
  ['NumPy’s array', `array([${WORDS.map(decimal).join(', ')}], dtype=uint32)`],
  ['Node’s array', `Uint32Array(32) [\n${WORDS.map(decimal).join(',\n')}\n]`],
  ['hex and decimal', WORDS.map((word, i) => `[${i % 16}] 0x${word} (${decimal(word)})`).join('\n')],
  ['decimal and hex', WORDS.map((word, i) => `x[${i % 16}] = ${decimal(word)} (0x${word})`).join('\n')],
  ['binary', WORDS.map(binary).join(' ')],
  ['Python’s bin(), and row numbers', WORDS.map((word, i) => `${i % 16} 0b${decimal(word).toString(2)}`).join('\n')],
  [
    'headings that look like hex',
    `After 20 rounds\n${MIXED.join(' ')}\nfeed-forward add\nblock = 1\n${FINAL.join(' ')}`,
  ],
  ['one long string, then bytes', `${MIXED.join('')}\n${KEYSTREAM}`],
  ['a dump of little-endian bytes', WORDS.map(reversed).join('').replace(/../g, '$&:')],
  ['xxd', '00000000: 10f1 e7e4 d13b 5915 500f dd1f a320 71c4  .....;Y.P.... q.'],
  ['the same state twice on the way', [...MIXED, ...WORDS].join(' ')],
])("passes the RFC's values written with %s", (_, text) => {
  expect(checkWork(text, chacha)).toMatchObject({ kind: 'right' });
});

test('names the first word that differs, and no cause unless it knows one', () => {
  const verdict = checkWork(WORDS.with(21, '12345678').with(30, '00000000').join(' '), chacha);
  expect(verdict).toMatchObject({
    kind: 'wrong',
    matching: 21,
    name: 'the state after the feed-forward',
    advice: undefined,
  });
  expect(verdict.cells.filter(({ differs }) => differs)).toEqual([
    { label: 'word 5', right: '0368c033', yours: '12345678', differs: true },
    { label: 'word 14', right: 'e883d0cb', yours: '00000000', differs: true },
  ]);
});

test('never passes a printout in which one value is wrong, lost or doubled', () => {
  const random = seeded(16);
  for (const values of [WORDS, WORDS.map(decimal).map(String), WORDS.map(binary), KEYSTREAM.match(/../g)]) {
    for (const _ of range(8)) {
      const at = random.below(values.length - 1);
      const changed = values[at].replace(/.$/, (digit) => (digit === '1' ? '0' : '1'));
      const edits = [values.with(at, changed), values.toSpliced(at, 1), values.toSpliced(at + 1, 0, values[at])];
      for (const edited of edits) expect(checkWork(edited.join(' '), chacha).kind, edited.join(' ')).toBe('wrong');
    }
  }
});

test.each([
  ['stops before the feed-forward', RFC_BLOCK.mixed, 'unfinished', /feed-forward is missing/],
  [
    'gives the mixed state as its output',
    `${RFC_BLOCK.mixed}\nOutput:\n${RFC_BLOCK.mixed}`,
    'wrong',
    /feed-forward is missing/,
  ],
  ['ends in words', RFC_BLOCK.final, 'right', /print the bytes to check that too/],
  ['repeats a block', `${RFC_BLOCK.final}\n${RFC_BLOCK.final}`, 'wrong', /counter never moves/],
  ['ends with a ciphertext', `${KEYSTREAM}\nCiphertext:\n6e 2e 35 9a`, 'unfinished', /ciphertext were not checked/],
  ['has one word in reverse', FINAL.with(3, reversed(FINAL[3])).join(' '), 'wrong', /right bytes in reverse/],
  ['has an overflow', MIXED.with(2, `1${MIXED[2]}`).join(' '), 'wrong', /^Overflow: 1a67ae21e/],
  [
    'is for other inputs',
    WORDS.toReversed()
      .map(decimal)
      .map((word) => word >>> 1)
      .join(),
    'wrong',
    /^Nothing that you pasted/,
  ],
])('explains a printout that %s', (_, text, kind, advice) => {
  expect(checkWork(text, chacha)).toMatchObject({ kind, advice: expect.stringMatching(advice) });
});

test('lets the student say what values that match nothing are meant to be', () => {
  const text = range(16)
    .map((i) => `abcdef${i + 10}`)
    .join(' ');
  const { choices } = checkWork(text, chacha);
  expect(choices).toContain('the state after round 7');
  expect(checkWork(text, chacha, 'the state after round 20').cells.map(({ right }) => right)).toEqual(MIXED);
});

test.each([
  ['61707865\n3320646g', /“g” in “3320646g”, on line 2/],
  ['0x6170786O', /“O”/],
  ['Round one', /no values/],
  ['1'.repeat(200_001), /too much/],
])('refuses text %# with its reason', (text, message) => {
  expect(() => checkWork(text, chacha)).toThrow(Problem);
  expect(() => checkWork(text, chacha)).toThrow(message);
});

test('says nothing of blank text', () => {
  expect(checkWork(' \n', chacha)).toBeUndefined();
});

vectorTest("passes the SNOW-V paper's outputs, and names a z in reverse and the wrong mode", async () => {
  const { initZ, keystream } = (await vectorJson('snow-v/keystream.json'))[2];
  const spaced = (lines) => lines.map((line) => line.replace(/../g, '$& ')).join('\n');
  const printed = `Initialization phase, z =\n${spaced(initZ)}\nKeystream phase, z =\n${spaced(keystream.match(/.{32}/g))}`;
  expect(checkWork(printed, snowV)).toMatchObject({ kind: 'right', matching: 384, name: 'keystream block 8' });
  expect(checkWork(initZ.map((z) => `0x${reversed(z)}`).join('\n'), snowV).advice).toMatch(/whole z is in reverse/);
  expect(checkWork(printed, snowVExercise({ ...inputsOf(SNOW_V), gcm: true })).advice).toMatch(/plain SNOW-V/);
});

vectorTest("passes the SOSEMANUK authors' trace, and finds a wrong cell in it", async () => {
  const [, trace] = await vectorJson('sosemanuk/submission-trace.regenerated.json');
  const exercise = sosemanukExercise(inputsOf(trace));
  const printed = [
    ...trace.subkeys.map((subkey, i) => `Serpent24 subkey ${i}: ${subkey.join(' ')}`),
    ...trace.initialLfsr.map((cell, i) => `  s${i + 1} = ${cell}`),
    `Initial FSM state:  r1 = ${trace.initialFsm[0]}   r2 = ${trace.initialFsm[1]}`,
    ...trace.steps.map(
      ({ r1, r2, dropped, feedback, f }) =>
        `New FSM state:  r1 = ${r1}   r2 = ${r2}\ndropped (s_t): ${dropped}\ns_t+10 = ${feedback}\nIntermediate output: ${f}`,
    ),
  ].join('\n');
  expect(checkWork(printed, exercise)).toMatchObject({ kind: 'right', matching: 112 + 5 * trace.steps.length });
  expect(checkWork(printed.replace(trace.initialLfsr[5], '01234567'), exercise)).toMatchObject({
    kind: 'wrong',
    matching: 105,
    name: 'the LFSR after the set-up',
  });
});

describe.each([
  ['published', { ...inputsOf(SNOW_V), counter: 1 }],
  ['zero', { key: Array(32).fill(0), nonce: Array(16).fill(0), counter: 0 }],
])('on %s inputs', (_, inputs) => {
  test.each([
    ['ChaCha', arxExercise(CHACHA, { ...inputs, nonce: inputs.nonce.slice(4), rounds: 20 })],
    ['Salsa20', arxExercise(SALSA, { ...inputs, nonce: inputs.nonce.slice(8), rounds: 8 })],
    ['SNOW-V', snowVExercise({ ...inputs, gcm: false })],
    ['SNOW-V-GCM', snowVExercise({ ...inputs, gcm: true })],
    ['SOSEMANUK', sosemanukExercise(inputs)],
  ])("%s's example has a mistake, which is named", (_, exercise) => {
    expect(checkWork(exampleOf(exercise), exercise)).toMatchObject({
      kind: 'wrong',
      advice: expect.stringMatching(/^(Byte order|The feed-forward)/),
    });
  });
});

test('says so when a printout goes past the blocks that it checks', () => {
  const exercise = sosemanukExercise(inputsOf(SOSEMANUK));
  const all = range(32).flatMap((block) => exercise.expected(block).at(-1).bytes);
  expect(checkWork([...all, 1, 2, 3, 4].join(', '), exercise)).toMatchObject({ kind: 'unfinished', matching: 512 });
});

test.each([
  '00-01-0a-ff',
  '"00010AFF"',
  '\\x00\\x01\\x0a\\xff',
  "b'\\x00\\x01\\n\\xff'",
  "['0x0', '0x1', '0xa', '0xff']",
])('a field of bytes reads %s', (text) => {
  expect(bytesOfHex(text)).toEqual([0, 1, 10, 255]);
});

test.each([
  [`${'0'.repeat(50)}o${'1'.repeat(13)}`, '“o” in “…00000000o11111111…”'],
  ['00\u200b11', 'U+200B'],
])('a field of bytes shows the bad character in %s', (text, message) => {
  expect(() => bytesOfHex(text)).toThrow(message);
});
