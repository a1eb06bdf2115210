// What must not be lost, and what must not outlive its inputs.
import { expect, test } from 'vitest';
import { RFC_BLOCK } from '../../../demo/examples.js';
import { jump, openDemo, press, reloadAt, shown, typedIn, visit } from './support.js';

const KEY = 'ab'.repeat(32);

test('pasted work and its result outlast another view, a reload and the example', async () => {
  const page = await openDemo('#check');
  await page.locator('#pasted').fill(RFC_BLOCK.final);
  await visit(page, 'SOSEMANUK');
  await visit(page, 'Check my work');
  await shown(page, '[role=status]').toMatch(/^… Unfinished.*after the feed-forward/);
  await page.reload();
  for (const cipher of ['Salsa20', 'SNOW-V', 'SNOW-V-GCM', 'SOSEMANUK', 'ChaCha']) {
    await press(page, cipher);
    await press(page, 'Try an example with a mistake');
    await shown(page, '[role=status]').toMatch(/^✗ The first wrong value.*Byte order/);
    await press(page, 'Bring my earlier text back');
  }
  await typedIn(page, '#pasted').toBe(RFC_BLOCK.final);
  await page.locator('#pasted').fill('1'.repeat(20_001));
  await shown(page, '#pasted + .problem').toMatch('too much text');
});

test.each([
  ['chacha', 'ChaCha', 'ChaCha'],
  ['chacha?cipher=salsa', 'ChaCha', 'Salsa20'],
  ['snow-v?mode=gcm', 'SNOW-V', 'SNOW-V-GCM'],
  ['sosemanuk', 'SOSEMANUK', 'SOSEMANUK'],
])('%s shares its key with "Check my work", both ways', async (hash, title, cipher) => {
  const page = await openDemo(`#${hash}`);
  await page.locator('#key').fill(KEY);
  await visit(page, 'Start');
  await (hash === 'chacha' ? jump(page, '#check') : visit(page, 'Check my work'));
  await shown(page, '[aria-pressed=true]').toBe(cipher);
  await typedIn(page, '#key').toBe(KEY);
  await page.locator('#key').fill('cd'.repeat(32));
  await visit(page, title);
  await typedIn(page, '#key').toBe('cd'.repeat(32));
});

test('each cipher keeps its own nonce, and inputs, the theme and an opened AES round outlast a reload', async () => {
  const page = await openDemo('#chacha');
  const background = () => page.evaluate('getComputedStyle(document.body).backgroundColor');
  const light = await background();
  await page.locator('#nonce').fill('11'.repeat(12));
  await press(page, 'Salsa20');
  await page.locator('#nonce').fill('22'.repeat(8));
  await press(page, 'ChaCha');
  await typedIn(page, '#nonce').toBe('11'.repeat(12));
  await visit(page, 'SNOW-V');
  await page.getByText('AES round 2: R2 to R3').click();
  await press(page, 'Light / dark');
  await reloadAt(page, /open=aes2/);
  await shown(page, 'details[open] summary').toBe('AES round 2: R2 to R3');
  expect(await background()).not.toBe(light);
  await visit(page, 'ChaCha');
  await press(page, 'Salsa20');
  await typedIn(page, '#nonce').toBe('22'.repeat(8));
});

test('it keeps pasted work where the browser refuses storage', async () => {
  function before() {
    for (const area of ['localStorage', 'sessionStorage'])
      Object.defineProperty(window, area, { get: () => JSON.parse('refused') });
  }
  const page = await openDemo('#check', { before });
  await page.locator('#pasted').fill(RFC_BLOCK.final);
  await visit(page, 'Start');
  await visit(page, 'Check my work');
  await typedIn(page, '#pasted').toBe(RFC_BLOCK.final);
});

test.each(['start?step=3', 'chacha', 'snow-v', 'sosemanuk', 'hardware?step=2', 'leak'])(
  '%s shows no tick while its key is bad, and keeps the last good key through a reload',
  async (hash) => {
    const page = await openDemo(`#${hash}`);
    await page.locator('#key').fill(KEY);
    await expect.poll(() => page.url()).toMatch(KEY);
    const picture = '.columns:not(:has(#key)) > :not(:has(.checks))';
    const before = (await page.locator(picture).allTextContents()).join(' ');
    await page.locator('#key').fill(`${KEY}z`);
    await shown(page, '.checks').toBe('– Nothing is checked until the inputs are valid');
    await reloadAt(page, /z/);
    await shown(page, '#key + .problem').toMatch(new RegExp(`“z”.*Still in use: ${KEY}$`));
    await shown(page, picture).toBe(before);
  },
);

test('pasted work gets no verdict while an input is bad', async () => {
  const page = await openDemo('#check');
  await page.locator('#pasted').fill(RFC_BLOCK.final);
  await page.locator('#counter').fill('x');
  await shown(page, '[role=status]').toMatch(/^Nothing is checked/);
  await page.locator('#counter').fill('2');
  await shown(page, '[role=status]').toMatch('you start at 1, but the counter here is 2');
});

test('a published value is ticked only for the published inputs', async () => {
  const page = await openDemo('#start');
  for (const [hash, others] of [
    ['#chacha?', [`key=${KEY}`, 'rounds=8', 'rounds=3', 'counter=2', 'cipher=salsa']],
    ['#snow-v?', [`key=${KEY}`, 'mode=5g']],
    ['#snow-v?mode=gcm&', [`key=${KEY}`]],
    ['#sosemanuk?', [`key=${KEY}`]],
  ]) {
    await jump(page, `${hash}step=1`);
    await shown(page, '.checks').toMatch('✓ Matches');
    for (const other of others) {
      await jump(page, hash + other);
      await shown(page, '.checks').toMatch(other === 'rounds=3' ? /^–[^✓]*$/ : /^✓ Equals/);
    }
  }
});
