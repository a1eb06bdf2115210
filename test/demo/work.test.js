import { describe, expect, test } from 'vitest';
import { MESSAGE, RFC_BLOCK, RFC_ENCRYPTION, SNOW_V } from '../../demo/examples.js';
import { CHACHA, SALSA } from '../../demo/trace/arx-designs.js';
import { Problem } from '../../demo/trace/hex-text.js';
import { fromHex, hexBytes, utf8, xorAll } from '../../demo/trace/words.js';
import { arxExercise } from '../../demo/work/arx.js';
import { exampleOf } from '../../demo/work/example.js';
import { snowVExercise } from '../../demo/work/snow-v.js';
import { sosemanukExercise } from '../../demo/work/sosemanuk.js';
import { range, seeded } from '../support/bytes.js';
import { vectorJson, vectorTest } from '../support/outside.js';
import { chacha, check, inputsOf, snowV, sosemanuk } from './support.js';

const reversed = (digits) => digits.match(/../g).reverse().join('');
const decimal = (word) => Number.parseInt(word, 16);
const binary = (word) =>
  decimal(word)
    .toString(2)
    .padStart(4 * word.length, '0');
const rows = (digits) => digits.replace(/../g, '$& ').replace(/.{48}(?!$)/g, '$&\n');

const [MIXED, FINAL] = [RFC_BLOCK.mixed, RFC_BLOCK.final].map((state) => state.split(' '));
const WORDS = [...MIXED, ...FINAL];
const KEYSTREAM = FINAL.map(reversed).join('');
const BYTES = KEYSTREAM.match(/../g);
const encrypted = (text) => hexBytes(xorAll(utf8(text), fromHex(KEYSTREAM)));
const GARBAGE = reversed(KEYSTREAM);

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
  ['numbered words', WORDS.map((word, i) => `Word ${i % 16}: ${decimal(word)}`).join('\n')],
  ['binary', WORDS.map(binary).join(' ')],
  ['Python’s bin(), and row numbers', WORDS.map((word, i) => `${i % 16} 0b${decimal(word).toString(2)}`).join('\n')],
  [
    'headings that look like hex',
    `After 20 rounds\n${MIXED.join(' ')}\nfeed-forward add\nblock = 1\n${FINAL.join(' ')}`,
  ],
  ['one long string each', `state: ${MIXED.join('')}\nstate: ${FINAL.join('')}`],
  ['a label that says keystream', `Keystream: ${RFC_BLOCK.final}`],
])("the RFC's states are unfinished, written with %s", (_, text) => {
  expect(check(text)).toMatchObject({
    kind: 'unfinished',
    headline: expect.stringMatching(/through the state after the feed-forward/),
  });
});

const XXD = `00000000: 10f1 e7e4 d13b 5915 500f dd1f a320 71c4  .....;Y.P.... q.
00000010: c7d1 f4c7 33c0 6803 0422 aa9a c3d4 6c4e  ....3.h.."....lN
00000020: d282 6446 079f aa09 14c2 d705 d98b 02a2  ..dF............
00000030: b512 9cd1 de16 4eb9 cbd0 83e8 a250 3c4e  ......N......P<N`;

test.each([
  ['xxd', XXD],
  ['groups of four bytes', KEYSTREAM.replace(/.{8}/g, '$& ')],
  ['lines of 60 digits', KEYSTREAM.replace(/.{60}/g, '$&\n')],
  ['one byte a line', BYTES.join('\n')],
  ['one decimal byte a line', BYTES.map(decimal).join('\n')],
  ['subscripts', BYTES.map((byte, i) => `keystream[${i}] = ${decimal(byte)}`).join('\n')],
  ['Java’s signed bytes', `[${BYTES.map((byte) => (decimal(byte) << 24) >> 24).join(', ')}]`],
  ['binary', BYTES.map(binary).join(' ')],
  ['%x and spaces', BYTES.map((byte) => decimal(byte).toString(16)).join(' ')],
  [
    'a table',
    `Offset 00 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f\n${rows(KEYSTREAM).replace(/^/gm, (_, at) => `| ${hexBytes([(at / 49) * 16])} | `)}`,
  ],
  ['its key and nonce, unlabelled', `${RFC_BLOCK.key}\n${RFC_BLOCK.nonce}\n${KEYSTREAM}`],
  ['its key in rows, and no other heading', `Key:\n${rows(RFC_BLOCK.key)}\n${rows(KEYSTREAM)}`],
  ['its key in decimal', `key = [${range(32).join(', ')}]\n${KEYSTREAM}`],
  [
    'what it wants on the same line',
    `got ${KEYSTREAM}, want ${GARBAGE}\nexpected:<${GARBAGE}> but was:<${encrypted(MESSAGE)}>`,
  ],
  ['Portuguese labels', `Fluxo: ${KEYSTREAM}\nTexto claro: ${hexBytes(utf8(MESSAGE))}\nEsperado: ${GARBAGE}`],
  ['what was typed at a prompt', `>>> ct = block(key, b'${MESSAGE}')\n${KEYSTREAM}`],
  [
    'a table of its XORs',
    `i | PT | KS | CT\n0 | 'M' | 4d | 10 | 5d\n1 | 'e' | 65 | f1 | 94\n2 | 'e' | 65 | e7 | 82\nResult: ${KEYSTREAM}`,
  ],
  ['its length', `64\n${KEYSTREAM}\n64`],
  ['two notations', `${KEYSTREAM}\n[${BYTES.map(decimal).join(', ')}]`],
  ['a preview', `First 16 bytes: ${KEYSTREAM.slice(0, 32)}...\nKeystream: ${KEYSTREAM}`],
  ['a wrong expectation', `Expected keystream:\n${rows(GARBAGE)}\n\nMy keystream:\n${rows(KEYSTREAM)}`],
  [
    'its plaintext and ciphertext',
    `Plaintext: ${hexBytes(utf8(MESSAGE))}\n${KEYSTREAM}\n${encrypted(MESSAGE)}\nDecrypted: b'${MESSAGE}'`,
  ],
  ...[
    'Took 0.0012 seconds',
    'RFC 8439, section 2.3.2',
    'Student 20231234, 2024-03-15 12:30:45',
    'Keystream length: 64',
    'Keystream made in 12345678 ns',
    'Rotations: 16, 12, 8, 7',
    'quarter round on 0 4 8 12',
    'Counter = 0x00000001',
    'Process finished with exit code 0',
    'real\t0m0.021s',
    'Matches expected: True',
    '[Done] exited with code=0 in 0.053 seconds',
    'PS C:\\Users\\ada\\cs101> .\\a.exe',
    `Tag: ${GARBAGE.slice(0, 32)}`,
    '==========',
  ].map((prose) => [`“${prose}” around it`, `${prose}\n${rows(KEYSTREAM)}\n${prose}`]),
])("the RFC's keystream is right, written with %s", (_, text) => {
  expect(check(text).headline).toMatch(/^✓ Right/);
});

test.each([
  ['is one byte short of a block', KEYSTREAM.slice(0, -2), 'unfinished', /first 63 bytes/],
  ['has only its key', `Key: ${RFC_BLOCK.key}`, 'unfinished', /no line was read as output/],
  ['has only words', 'Round one', 'unfinished', /no line was read as output/],
  ['has only what is expected', `Expected:\nKeystream: ${KEYSTREAM}`, 'unfinished', /no line/],
  ['stops before the feed-forward', RFC_BLOCK.mixed, 'unfinished', /through the state after round 20/],
  [
    'has part of the ciphertext',
    `Ciphertext: ${encrypted(MESSAGE.slice(0, -1))}`,
    'tooShort',
    /shorter than the message/,
  ],
  ['has the ciphertext', `Ciphertext: ${encrypted(MESSAGE)}`, 'right', /24 bytes of the ciphertext/],
  ['has the ciphertext, unlabelled', rows(encrypted(MESSAGE)), 'right', /24 bytes of the ciphertext/],
  [
    'has the ciphertext of another message',
    encrypted('Hello, world!'),
    'otherMessage',
    /another message: “Hello, world!”/,
  ],
  ['has a ciphertext with a newline', `ct=${encrypted(`${MESSAGE}\n`)}`, 'tooLong', /longer than the message/],
  [
    'has a ciphertext with one wrong byte',
    `${KEYSTREAM}\nCiphertext: ${encrypted(MESSAGE.replace('ski', 'sky'))}`,
    'wrong',
    /line 2. Byte 17 of the ciphertext/,
  ],
  ['gives its keystream as the ciphertext', `Ciphertext:\n${KEYSTREAM}`, 'wrong', /Byte 0 of the ciphertext/],
  ['gives its key as the keystream', `Keystream: ${RFC_BLOCK.key}`, 'wrong', /Byte 0 of the keystream should be 10/],
  ['has another key', `Key: ${'ab'.repeat(32)}\n${GARBAGE}`, 'otherInput', /key on line 1 is not/],
  [
    'is right only where it is expected',
    `Expected: ${KEYSTREAM}\nGot: ${GARBAGE}`,
    'wrong',
    /4e, on line 2.* None of the usual/,
  ],
  [
    'gives the mixed state as its output',
    `${RFC_BLOCK.mixed}\nOutput:\n${RFC_BLOCK.mixed}`,
    'wrong',
    /feed-forward is missing/,
  ],
  ['repeats a block', `Block 1: ${KEYSTREAM}\nBlock 2: ${KEYSTREAM}`, 'wrong', /counter never moves/],
  ['may repeat a block', `First: ${KEYSTREAM}\nSecond: ${KEYSTREAM}`, 'startsAgain', /starts again on line 2/],
  ['has one wrong byte after a block', `${KEYSTREAM}10`, 'wrong', /Byte 64.* None of the usual/],
  [
    'has a state that contradicts its keystream',
    `${MIXED.with(5, '12345678').join(' ')}\n${KEYSTREAM}`,
    'contradicted',
    /output is right, but .* 12345678, on line 1/,
  ],
  ['has an overflow', MIXED.with(2, `1${MIXED[2]}`).join(' '), 'wrong', /1a67ae21e, on line 1/],
  [
    'has a state that is like none',
    GARBAGE.replace(/.{8}/g, '$& '),
    'wrong',
    /No state of the cipher starts with it.* None of the usual/,
  ],
])('explains a printout that %s', (_, text, kind, wording) => {
  const verdict = check(text);
  expect([verdict.kind, `${verdict.headline} ${verdict.advice}`]).toEqual([kind, expect.stringMatching(wording)]);
});

test('points at the first wrong value that was printed, and names no cause unless it knows one', () => {
  const verdict = check(WORDS.with(21, '12345678').with(30, '00000000').join('\n'));
  expect(verdict).toMatchObject({ kind: 'wrong', line: 22, mistake: undefined });
  expect(verdict.difference).toMatchObject({
    text: '12345678',
    right: FINAL,
    yours: FINAL.with(5, '12345678').with(14, '00000000'),
  });
});

test('fails a printout in which one value is wrong, lost or doubled', () => {
  const random = seeded(16);
  for (const values of [WORDS, WORDS.map(decimal).map(String), WORDS.map(binary), BYTES]) {
    for (const _ of range(2)) {
      const at = random.below(values.length - 1);
      const changed = values[at].replace(/.$/, (digit) => (digit === '1' ? '0' : '1'));
      const edits = [values.with(at, changed), values.toSpliced(at, 1), values.toSpliced(at + 1, 0, values[at])];
      for (const edited of edits) expect(check(edited.join(' ')).kind, edited.join(' ')).toBe('wrong');
    }
  }
});

test('says what each line was taken for, and lets the student choose for a line or a heading', () => {
  const text = `Test 1\nkey: ${RFC_BLOCK.key}\nIV: ${RFC_BLOCK.nonce}\n${RFC_BLOCK.mixed}\nExpected:\n${rows(KEYSTREAM)}`;
  expect(check(text)).toMatchObject({ kind: 'unfinished', roles: `ignored key nonce state${' ignored'.repeat(5)}` });
  expect(check(text, chacha, { chosen: { 4: 'keystream' } }).kind).toBe('right');
  expect(check(text, chacha, { chosen: { 4: 'keystream', 6: 'ignored' } })).toMatchObject({ kind: 'wrong', line: 8 });
});

test.each(['1'.repeat(20_001), '1\n'.repeat(3001), `${'1'.repeat(1000)}\n`.repeat(200)])(
  'refuses too much text (%#)',
  (text) => {
    expect(() => check(text)).toThrow(Problem);
  },
);

vectorTest("passes RFC 8439's ciphertext of two blocks", async () => {
  const all = JSON.stringify(await vectorJson('chacha20/rfc8439.json'));
  const [ciphertext] = /6e2e359a[\da-f]{220}/.exec(all);
  const exercise = arxExercise(CHACHA, { ...inputsOf({ ...RFC_BLOCK, ...RFC_ENCRYPTION }), counter: 1, rounds: 20 });
  expect(check(rows(ciphertext), exercise, RFC_ENCRYPTION).headline).toMatch('all 114 bytes of the ciphertext');
});

vectorTest("passes the SNOW-V paper's outputs, and names the wrong mode", async () => {
  const { initZ, keystream } = (await vectorJson('snow-v/keystream.json'))[2];
  const setUp = `Initialization phase, z =\n${rows(initZ.join(''))}`;
  const printed = `${setUp}\nKeystream phase, z =\n${rows(keystream)}`;
  expect(check(setUp, snowV).headline).toMatch(/^… Unfinished.* step 16/);
  expect(check(printed, snowV).headline).toMatch('Right: all 128 bytes');
  expect(check(printed, snowVExercise({ ...inputsOf(SNOW_V), gcm: true })).mistake).toMatch(/plain SNOW-V/);
});

vectorTest("follows the SOSEMANUK authors' trace, and finds a wrong cell in it", async () => {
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
  expect(check(printed, exercise).headline).toMatch(RegExp(`^… Unfinished.* step ${trace.steps.length}`));
  expect(check(printed.replace(trace.initialLfsr[5], '01234567'), exercise)).toMatchObject({
    kind: 'wrong',
    line: 31,
    headline: expect.stringMatching('the LFSR after the set-up'),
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
    expect(check(exampleOf(exercise), exercise)).toMatchObject({
      kind: 'wrong',
      mistake: expect.stringMatching(/^Byte order/),
    });
  });
});

test('does not pass keystream beyond what it checks', () => {
  const all = range(128).flatMap((block) => sosemanuk.right.block(block).keystream);
  expect([all, [...all, 1, 2, 3, 4]].map((bytes) => check(hexBytes(bytes), sosemanuk).kind)).toEqual([
    'right',
    'tooLong',
  ]);
});
