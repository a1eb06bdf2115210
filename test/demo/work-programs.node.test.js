// "Check my work" on what real programs print. They share no code with the demo.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect } from 'vitest';
import { RFC_BLOCK } from '../../demo/examples.js';
import { CHACHA } from '../../demo/trace/arx-designs.js';
import { fromHex } from '../../demo/trace/words.js';
import { arxExercise } from '../../demo/work/arx.js';
import { checkWork } from '../../demo/work/verdict.js';
import { run } from '../../scripts/lib/shell.js';
import { once, oracleTest } from '../support/outside.js';

const exercise = arxExercise(CHACHA, {
  key: fromHex(RFC_BLOCK.key),
  nonce: fromHex(RFC_BLOCK.nonce),
  counter: 1,
  rounds: 20,
});

const MISTAKES = {
  'no-feed-forward': /feed-forward is missing/,
  'stuck-counter': /counter never moves/,
  'first-counter': /you start at 0, but the counter here is 1/,
  'reads-big-endian': /read the key and the nonce as big-endian words. Read the lowest byte first.$/,
  'writes-big-endian': /write the keystream’s words highest byte first/,
  rotation: /rotate by 13 where it should be 12/,
  'rotates-right': /you rotate right/,
  rounds: /you run 40, but it is 20/,
};

const folder = mkdtempSync(join(tmpdir(), 'snowmelt-'));
afterAll(() => rmSync(folder, { recursive: true }));

const compiled = once(async () => {
  await run(['cc', '-Wall', '-Wextra', '-Werror', 'test/demo/programs/chacha.c', '-o', join(folder, 'chacha')]);
  return join(folder, 'chacha');
});
const inPython = async (style, mistakes) =>
  (await run(['python3', 'test/demo/programs/chacha.py', style, ...mistakes])).split('\f').slice(0, -1);

function expectVerdicts([right, ...wrong], mistakes) {
  expect(checkWork(right, exercise)).toMatchObject({ kind: 'right', name: 'the keystream of block 2' });
  expect(wrong.map((text) => checkWork(text, exercise)).map(({ kind, advice }) => `${kind}: ${advice}`)).toEqual(
    Object.values(mistakes).map(({ source }) => expect.stringMatching(`^wrong: .*${source}`)),
  );
}

oracleTest('cc').each(['rows', 'subscripts', 'indices', 'signed', 'rulers', 'quarters', 'dump', 'chars'])(
  'passes a C program that prints %s, and names each of its mistakes',
  async (style) => {
    const program = await compiled();
    const outputs = await Promise.all(['none', ...Object.keys(MISTAKES)].map((name) => run([program, style, name])));
    expectVerdicts(outputs, MISTAKES);
  },
);

oracleTest('python3').each(['lists', 'hex-strings', 'f-strings', 'enumerated', 'dictionary', 'keystream-only'])(
  'passes a Python program that prints %s, and names each of its mistakes',
  async (style) => {
    const mistakes = { ...MISTAKES, 'no-copy': /adds the mixed state to itself/ };
    expectVerdicts(await inPython(style, ['none', ...Object.keys(mistakes)]), mistakes);
  },
);

oracleTest('python3').each(['lists', 'hex-strings', 'f-strings'])(
  'blames an overflow in %s from a Python program that never masks',
  async (style) => {
    const [text] = await inPython(style, ['no-mask']);
    expect(checkWork(text, exercise)).toMatchObject({
      kind: 'wrong',
      matching: 16,
      advice: expect.stringMatching(/^Overflow/),
    });
  },
);
