// What each view teaches.
import { decrypt } from 'snowmelt/age';
import { expect, test } from 'vitest';
import { RFC_BLOCK, SNOW_V, SOSEMANUK } from '../../../demo/examples.js';
import { seeded } from '../../support/bytes.js';
import { expectBytes } from '../../support/expect.js';
import { downloaded, openDemo, press, shown } from './support.js';

const MATRIX = '.columns:nth-of-type(2) > :first-child .matrix .word';

test("ChaCha steps by operation, quarter-round and round to the RFC's states and ciphertext", async () => {
  const page = await openDemo();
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
  const page = await openDemo();
  await page.getByLabel('Counter').fill('0xff');
  await page.keyboard.press('ArrowRight');
  await expect.poll(() => page.url()).toMatch(/\?counter=0xff$/);
  await page.reload();
  await shown(page, '.counter .word').toBe('000000ff');
});

test.each(['chacha', 'chacha?cipher=salsa', 'snow-v', 'snow-v?mode=gcm', 'sosemanuk'])(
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
  await shown(page, '.outputs .strong dd').toBe(SNOW_V.outputs[16]);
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
  await shown(page, '.outputs .strong dd').toBe(SOSEMANUK.keystream.slice(0, 32));
});

test("the accelerator sends the RFC's ciphertext, sooner with four units, and stops at the counter's end", async () => {
  const page = await openDemo('#hardware?by=phase');
  for (const title of ['Cycle 1: load', 'Cycle 2: round 1 of 20', 'Cycle 82: send 16 bytes']) {
    await press(page, 'Next →');
    await shown(page).toMatch(title);
  }
  await shown(page, '.diagram').toMatch('out_data9a352e6e 80f96825');
  await shown(page, '.race').toMatch(/16 of 114 .* needs 170 cycles.*114 of 114 .* finished in 44 cycles/);
  await page.getByLabel('First counter').fill('0xffffffff');
  await press(page, 'End');
  await shown(page, '.caption').toMatch('exhausted');
  await shown(page, '.checks .good').toMatch(/your inputs.*random inputs/);
});

test('one flipped bit spreads to about half of each state', async () => {
  const page = await openDemo('#avalanche?bit=300');
  await shown(page, '.figure').toMatch(/^1 of 512 .* 1 of 512 .* 1 of 896 /);
  await press(page, 'End');
  await shown(page, '.figure').toMatch(/(\((4[4-9]|5[0-6])%\).*){3}/);
});

test('a reused nonce reveals a message, and a fresh one does not', async () => {
  const page = await openDemo('#nonce-reuse?step=2');
  await page.getByLabel('Message 2').fill('<i>secret</i>');
  await shown(page, 'output').toBe('<i>secret</i>');
  await press(page, 'Fresh for each');
  await shown(page, 'output').not.toMatch('secret');
});

test('ChaCha runs back to its key only without the feed-forward', async () => {
  const page = await openDemo('#backwards?step=20');
  await shown(page, 'main').toMatch(`${RFC_BLOCK.key}That is the secret key`);
  await press(page, 'Kept, as in ChaCha');
  await shown(page, '.figure').toBe('That is not the key.');
});

test('pasted work is checked, with a hint for byte order', async () => {
  const page = await openDemo('#check?series=ends&from=1');
  await page.locator('#pasted').fill(RFC_BLOCK.mixed);
  await shown(page, '[role=status]').toMatch('All 16 words match');
  await page.locator('#pasted').fill('837778ab oops');
  await shown(page, '#pasted + .problem').toMatch('“oops” is not hex');
  for (const cipher of ['ChaCha', 'Salsa20', 'SNOW-V', 'SNOW-V-GCM', 'SOSEMANUK']) {
    await press(page, cipher);
    await press(page, 'Try an example with a mistake');
    await shown(page, '[role=status]').toMatch(/first difference.*Byte order/);
  }
});

test('a dropped file is encrypted and decrypted, and its passphrase is kept nowhere', async () => {
  const [page, passphrase] = [await openDemo('#library'), 'correct-horse'];
  await press(page, 'Encrypt');
  await shown(page, '.problem').toMatch(/file first.*passphrase first/);
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(['dropped'], '<b>.txt'));
    document.querySelector('.drop').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
  });
  await shown(page, '.drop').toBe('<b>.txt (7 bytes)');

  const choose = (file) => page.locator('[type=file]').setInputFiles({ mimeType: 'application/octet-stream', ...file });
  async function convert(verb, file) {
    await choose(file);
    await page.locator('#passphrase').fill(passphrase);
    await press(page, verb);
    await page.getByRole('progressbar').waitFor();
    return downloaded(page, () => page.getByRole('link', { name: 'Save' }).click());
  }
  const original = { name: 'data.bin', buffer: Buffer.from(seeded(1).bytes(10_000_000)) };
  const encrypted = await convert('Encrypt', original);
  expectBytes(await decrypt(encrypted.buffer, { passphrase }), original.buffer);
  const decrypted = await convert('Decrypt', encrypted);
  expect([encrypted.name, decrypted.name, decrypted.buffer.equals(original.buffer)]).toEqual([
    'data.bin.age',
    'data.bin',
    true,
  ]);

  await page.locator('#passphrase').fill('wrong');
  await press(page, 'Decrypt');
  await shown(page, '[role=status]').toMatch('The passphrase is wrong');
  await press(page, 'Encrypt');
  await press(page, 'Cancel');
  await shown(page, '[role=status]').toMatch('Cancelled');
  expect([
    new URL(page.url()).hash,
    await page.context().storageState({ indexedDB: true }),
    await page.evaluate('sessionStorage.length'),
  ]).toEqual(['#library', { cookies: [], origins: [] }, 0]);
});

test('the race gives every cipher a bar', async () => {
  const page = await openDemo('#library');
  await press(page, 'Start the race');
  await shown(page, '.bars td:last-child').toMatch(/^([1-9][\d,]* MB\/s ?){9}$/);
});
