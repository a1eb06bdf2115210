// What the ciphers' views and the experiments on them teach.
import { expect, test } from 'vitest';
import { RFC_BLOCK, SNOW_V, SOSEMANUK } from '../../../demo/examples.js';
import { downloaded, openDemo, press, shown } from './support.js';

const MATRIX = '.columns:nth-of-type(2) > :first-child .matrix .word';

test("ChaCha steps by operation, quarter-round and round to the RFC's states and ciphertext", async () => {
  const page = await openDemo('#chacha');
  for (const [stride, title] of [
    ['Operation', 'column 1: a = a + b'],
    ['Quarter-round', /column 1$/],
    ['Round', 'Round 1 of 20: columns'],
    ['Round', 'Round 2 of 20: diagonals'],
  ]) {
    await press(page, stride);
    await page.keyboard.press('ArrowRight');
    await shown(page).toMatch(title);
  }
  for (let round = 2; round < 20; round++) await page.keyboard.press('ArrowRight');
  await shown(page, MATRIX).toBe(RFC_BLOCK.mixed);
  await press(page, 'Next →');
  await shown(page, MATRIX).toBe(RFC_BLOCK.final);
  await press(page, 'RFC 8439 message');
  await press(page, 'End');
  await shown(page, '.byte-rows .strong dd').toMatch(/^6e 2e 35 9a 25 68 f9 80 .* 87 4d\s*$/);
});

test('a diagonal lights up, and lines up in one SIMD lane', async () => {
  const page = await openDemo('#chacha?step=61');
  await shown(page, '.lit .role').toBe('1 constant 6 key 11 key 12 counter');
  await press(page, 'SIMD lanes');
  await shown(page, '.lanes td:nth-child(3) .role').toBe('word 1 word 6 word 11 word 12');
});

test('typed inputs come back from the address, and arrows stay with the field', async () => {
  const page = await openDemo('#chacha');
  await page.getByLabel('Counter').fill('0xff');
  await page.keyboard.press('ArrowRight');
  await expect.poll(() => page.url()).toMatch(/\?counter=0xff$/);
  await page.reload();
  await shown(page, '.counter .word').toBe('000000ff');
});

test.each(['chacha', 'chacha?cipher=salsa', 'snow-v', 'snow-v?mode=gcm', 'snow-v?mode=5g', 'sosemanuk'])(
  '%s passes its live check on random inputs, and exports its trace',
  async (hash) => {
    const page = await openDemo(`#${hash}`);
    await press(page, 'Random');
    await shown(page, '.checks .good').toMatch(/your inputs.*random inputs/);
    await shown(page, '.checks :not(.good)').toBe('');
    const { inputs, keystream } = JSON.parse(
      (await downloaded(page, () => press(page, 'Export this trace as JSON'))).buffer,
    );
    expect([inputs.key, keystream]).toEqual([
      await page.locator('#key').inputValue(),
      expect.stringMatching(/^[\da-f]{128,}$/),
    ]);
  },
);

test("SNOW-V shows the paper's outputs, its AES stages, and where GCM takes its keys", async () => {
  const page = await openDemo('#snow-v?by=eight&step=2');
  await press(page, 'Next →');
  await shown(page).toMatch('step 1 of 16: eight ticks');
  await press(page, 'Whole step');
  for (let step = 1; step < 16; step++) await page.keyboard.press('PageDown');
  await shown(page, '.output output').toBe(SNOW_V.outputs[16]);
  await page.getByRole('link', { name: 'AES round 2' }).click();
  await shown(page, 'details[open] figcaption').toBe('Old R2 SubBytes ShiftRows MixColumns');
  await press(page, 'SNOW-V-GCM');
  for (const purpose of ['the hash key', 'the tag mask', 'keystream']) {
    await press(page, 'Next →');
    await shown(page).toMatch(`z is ${purpose}`);
  }
});

test("SOSEMANUK's first four steps give the authors' keystream", async () => {
  const page = await openDemo('#sosemanuk?by=output');
  await press(page, 'Next →');
  await shown(page, '.output output').toBe(SOSEMANUK.keystream.slice(0, 32));
});

test("the accelerator sends the RFC's ciphertext, sooner with four units", async () => {
  const page = await openDemo('#hardware?by=phase');
  for (const title of ['Cycle 1: load', 'Cycle 2: round 1 of 20', 'Cycle 82: send bytes 0 to 15']) {
    await press(page, 'Next →');
    await shown(page).toMatch(title);
  }
  await shown(page, '.diagram').toMatch('out_data9a352e6e 80f96825');
  await shown(page, '.race').toMatch(/16 of 114 .* needs 171 cycles.*114 of 114 .* finished in 45 cycles/);
});

test('one flipped bit spreads to about half of each state', async () => {
  const page = await openDemo('#avalanche?bit=300');
  await shown(page, '.figure').toMatch(/^1 of 512 .* 1 of 512 .* 1 of 896 /);
  await press(page, 'End');
  await shown(page, '.figure').toMatch(/(\((4[4-9]|5[0-6])%\).*){3}/);
});

test('a reused nonce reveals a message, and a fresh one does not', async () => {
  const page = await openDemo('#nonce-reuse?step=2');
  await page.getByLabel('Message 2').fill('<i>secret</i> für 雪 🔑');
  await shown(page, 'output').toBe('<i>secret</i> für 雪 🔑');
  await press(page, 'Fresh for each');
  await shown(page, 'output').not.toMatch('secret');
});

test('ChaCha runs back to its key only without the feed-forward', async () => {
  const page = await openDemo('#backwards?step=20');
  await shown(page, 'main').toMatch(`${RFC_BLOCK.key}That is the secret key`);
  await press(page, 'Kept, as in ChaCha');
  await shown(page, '.figure').toBe('That is not the key.');
});
