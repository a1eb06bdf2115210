// What the ciphers' views and the experiments on them teach.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { RFC_BLOCK, SNOW_V, SOSEMANUK } from '../../../demo/examples.js';
import { downloaded, jump, openDemo, press, shown, textsOf } from './support.js';

const MATRIX = '.columns:nth-of-type(2) > :first-child .matrix .word';

test("ChaCha steps by operation, quarter-round and round to the RFC's states and ciphertext", async () => {
  const page = await openDemo('#chacha');
  for (const [button, title] of [
    ['Next →', 'column 1: a = a + b'],
    ['Quarter-round', /column 1$/],
    ['Round', 'Round 1 of 20: columns'],
    ['Operation', 'column 1: a = a + b'],
    ['Round', 'Round 1 of 20: columns'],
    ['Next →', 'Round 2 of 20: diagonals'],
  ]) {
    await press(page, button);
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

test.each([
  [
    'snow-v?step=40',
    'step 4 of 16: tick 5',
    { 'Eight ticks': 'step 4 of 16: eight', 'Whole step': /step 4 of 16$/, 'One tick': 'tick 5' },
  ],
  ['snow-v?by=step&step=210', 'Step 20: z is keystream', { 'One tick': 'Step 20: ' }],
  [
    'sosemanuk?step=19',
    'Step 6: compute f',
    { Step: /^Step 6$/, 'Four steps': 'Steps 5 to 8', Stage: 'Step 6: compute f' },
  ],
])('%s stays at its step when the stride changes', async (hash, title, strides) => {
  const page = await openDemo(`#${hash}`);
  await shown(page).toMatch(title);
  for (const [stride, then] of Object.entries(strides)) {
    await press(page, stride);
    await shown(page).toMatch(then);
  }
});

test('ChaCha stays at its step when the rounds change', async () => {
  const page = await openDemo('#chacha?rounds=8&by=round');
  for (const [button, title] of [
    ['Next →', /^Round 1 of/],
    ['End', /^XOR with/],
    ['← Back', /^The keystream/],
    ['← Back', /^Feed-forward/],
  ]) {
    await press(page, button);
    for (const rounds of ['20', '2', '8']) {
      await page.getByLabel('Rounds', { exact: true }).fill(rounds);
      await expect.poll(() => page.getByRole('slider').getAttribute('max')).toBe(`${48 * rounds + 18}`);
      await shown(page).toMatch(title);
    }
  }
});

test("the first look inside SNOW-V's AES rounds shows them mixing, and their link keeps the inputs", async () => {
  const page = await openDemo(`#snow-v?open=aes1.aes2&key=${RFC_BLOCK.key}`);
  await shown(page, 'details[open] > p:not(.note)').toMatch(/This is step 2.*This is step 3/);
  for (const square of await textsOf(page, 'details[open] pre'))
    expect(new Set(square.split(/\s/)).size).toBeGreaterThan(8);
  expect(await page.getByRole('link', { name: 'AES round 2' }).getAttribute('href')).toMatch(RFC_BLOCK.key);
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
    if (title.includes('round 1')) await shown(page, '.diagram').toMatch('Round counterround 1, part 1');
  }
  await shown(page, '.diagram').toMatch('out_data9a352e6e 80f96825');
  await shown(page, '.race').toMatch(/16 of 114 .* needs 171 cycles.*114 of 114 .* finished in 45 cycles/);
  await jump(page, '#hardware?step=170');
  await shown(page, '.caption p').toMatch('ends 14 bytes short, so the sender pads it');
});

test('the Hardware lesson gives the routed speeds that the manual does', async () => {
  const rows = [...readFileSync('docs/hardware.md', 'utf8').matchAll(/^\| .* \(\d+ to \d+\) .*$/gm)];
  const expected = rows.map(([row]) => {
    const [, title, luts, , , clock, cycles, speed] = row.split(/ *\| */);
    return `${title} ${clock.split(' ')[0]} MHz, ${cycles} cycles a block, ${luts} LUTs${speed} MB/s`;
  });
  expect(expected).toHaveLength(4);
  expect(await textsOf(await openDemo('#hardware'), '.bars tr')).toEqual(expected);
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
