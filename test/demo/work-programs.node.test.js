// "Check my work" on what real programs print. They share no code with the demo.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect } from 'vitest';
import { run } from '../../scripts/lib/shell.js';
import { oracleTest, vectorTest } from '../support/outside.js';
import { chacha, check, salsa, snowV, sosemanuk } from './support.js';

const BYTE_ORDER = {
  'reads-big-endian': /read the key and nonce as big-endian words. Read the lowest byte first.$/,
  'writes-big-endian': /^Byte order: you write the keystream’s words highest byte first/,
};
const MISTAKES = {
  'no-feed-forward': /feed-forward is missing/,
  'stuck-counter': /counter never moves/,
  'first-counter': /you start at 0, but the counter here is 1/,
  ...BYTE_ORDER,
  rotation: /rotate by 13 where it should be 12/,
  'rotates-right': /you rotate right/,
  rounds: /you run 40, but there are 20/,
};

/** What the Salsa20 program encrypts. */
const message = 'Meet me at the ski lift at half past nine, and bring the long skis.';

const folder = mkdtempSync(join(tmpdir(), 'snowmelt-'));
afterAll(() => rmSync(folder, { recursive: true }));

const compiled = new Map();
async function inC(name, word, style, mistakes) {
  const program = join(folder, `${name}-${word}`);
  const flags = ['-Wall', '-Wextra', '-Werror', '-fwrapv', `-DWORD=${word}`];
  if (!compiled.has(program))
    compiled.set(program, run(['cc', ...flags, `test/demo/programs/${name}.c`, '-o', program]));
  await compiled.get(program);
  return Promise.all(mistakes.map((mistake) => run([program, style, mistake])));
}
const inPython = async (name, style, mistakes) =>
  (await run(['python3', `test/demo/programs/${name}.py`, style, ...mistakes])).split('\f').slice(0, -1);

/** `mistakes` has the advice for each, or nothing for one that the checker does not know. */
async function expectVerdicts(exercise, mistakes, print) {
  const [right, ...wrong] = (await print(['none', ...Object.keys(mistakes)])).map((text) =>
    check(text, exercise, { message }),
  );
  expect(right.headline).toMatch(/^✓ Right/);
  expect(wrong.map(({ kind, mistake }) => [kind, mistake])).toEqual(
    Object.values(mistakes).map((advice) => ['wrong', advice && expect.stringMatching(advice)]),
  );
}

oracleTest('cc').each(['rows', 'subscripts', 'indices', 'signed', 'rulers', 'quarters', 'dump', 'chars'])(
  'passes a ChaCha in C that prints %s, and names each of its mistakes',
  (style) => expectVerdicts(chacha, MISTAKES, (names) => inC('chacha', 'uint32_t', style, names)),
);

oracleTest('python3').each(['lists', 'hex-strings', 'f-strings', 'enumerated', 'dictionary', 'keystream-only'])(
  'passes a ChaCha in Python that prints %s, and names each of its mistakes',
  (style) => {
    const mistakes = {
      ...MISTAKES,
      'no-copy': /adds the mixed state to itself/,
      'no-mask': /sums and your rotation have no mask/,
      'no-sum-mask': /sums have no mask/,
      'no-rotation-mask': /rotation has no mask/,
    };
    return expectVerdicts(chacha, mistakes, (names) => inPython('chacha', style, names));
  },
);

oracleTest('cc').each(['states', 'keystream', 'ciphertext'])(
  'passes a Salsa20 in C that prints its %s, and names each of its mistakes',
  async (style) => {
    const mistakes = {
      shift: /shift where you should rotate/,
      'by-value': /by value/,
      'wrong-array': /wrong array/,
      'no-padding': /^Padding/,
      'signed-bytes': /^Signed bytes/,
    };
    await expectVerdicts(salsa, mistakes, (names) => inC('salsa', 'uint32_t', style, names));
    for (const [word, advice] of [
      ['int32_t', /words are signed/],
      ['uint64_t', /have 64 bits/],
    ])
      expect(check(...(await inC('salsa', word, style, ['none'])), salsa, { message })).toMatchObject({
        kind: 'wrong',
        mistake: expect.stringMatching(advice),
      });
  },
);

oracleTest('python3').each(['outputs', 'registers', 'bytes'])(
  'passes a SNOW-V that prints %s, and fails its mistakes',
  (style) => {
    const mistakes = {
      'reads-big-endian': BYTE_ORDER['reads-big-endian'],
      reversed: /whole z is in reverse/,
      'no-sigma': undefined,
    };
    return expectVerdicts(snowV, mistakes, (names) => inPython('snow_v', style, names));
  },
);

oracleTest('python3').each(['steps', 'lists', 'hex'])(
  'passes a SOSEMANUK that prints %s, and fails its mistakes',
  (style) => {
    const mistakes = { ...BYTE_ORDER, 'rotates-right': /product right/, 'never-chooses': undefined };
    return expectVerdicts(sosemanuk, mistakes, (names) => inPython('sosemanuk', style, names));
  },
);

/** What each wrong printout's verdict must say, by the start of its name. */
const DIAGNOSES = {
  'c-byval': /by value/,
  'c-diag': /b48a03f6, on line 7\b.* None of the usual/,
  'c-dr9': /you run 18/,
  'c-long': /have 64 bits/,
  'c-nofeed': /feed-forward is missing/,
  'c-r9': /rotate by 9 where/,
  'c-rotr': /rotate right/,
  'c-signed': /words are signed/,
  'c-wrongarray': /wrong array/,
  'python-bad-expected': /56, on line 2\b.* adds the mixed state to itself/,
  'python-bad-nopad': /Padding/,
  'python-ctr0': /you start at 0/,
  'python-hex-alias': /adds the mixed state to itself/,
  'python-hex-be': /as big-endian words/,
  'python-hex-outbe': /highest byte first/,
  'python-late': /Byte 64 of the keystream should be 0a.* None of the usual/,
  'python-states-addnomask': /sums have no mask/,
  'python-stuck': /counter never moves/,
};

vectorTest.each(['right', 'unfinished', 'wrong'])('every sample printout that is %s gets that verdict', (kind) => {
  const samples = join(process.env.SNOWMELT_VECTORS, '../printouts', kind);
  const names = readdirSync(samples);
  expect(names.length).toBeGreaterThan(1);
  for (const name of names) {
    const verdict = check(readFileSync(join(samples, name), 'utf8'));
    const diagnosis = Object.entries(DIAGNOSES).find(([start]) => name.startsWith(start))?.[1];
    const wording = { right: /^✓ Right/, unfinished: /Print the keystream next/, wrong: diagnosis }[kind];
    expect([verdict.kind, `${verdict.headline} ${verdict.advice}`], name).toEqual([
      kind,
      expect.stringMatching(wording),
    ]);
  }
});
