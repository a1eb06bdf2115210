// The way through the course, and the lessons on keystream, tags and constant time.
import { createCipheriv } from 'node:crypto';
import { expect, test } from 'vitest';
import { COUNTING_KEY, RFC_BLOCK, RFC_POLY1305 } from '../../../demo/examples.js';
import { jump, openDemo, press, shown, textsOf } from './support.js';

const ORDER = 'start chacha avalanche backwards nonce-reuse tamper snow-v sosemanuk leak hardware check library';

test('it opens on the first lesson, and each one leads to the next and spells out its terms', async () => {
  const page = await openDemo();
  const terms = {};
  for (const id of ORDER.split(' ')) {
    await expect.poll(() => page.locator('nav [aria-current]').getAttribute('href')).toMatch(RegExp(`^#${id}($|\\?)`));
    terms[id] = await textsOf(page, '.terms dt');
    if (id !== 'library') await page.locator('.onward').click();
  }
  expect(terms).toMatchObject({
    chacha: expect.arrayContaining(['Feed-forward']),
    backwards: expect.arrayContaining(['Feed-forward']),
    'snow-v': expect.arrayContaining(['LFSR', 'FSM', 'α and β']),
    sosemanuk: expect.arrayContaining(['LFSR', 'FSM', 'α']),
    leak: expect.arrayContaining(['LFSR', 'α', 'Cache line']),
  });
});

test('on a phone the navigation is one row, with a menu', async () => {
  const page = await openDemo('', { viewport: { width: 390, height: 700 } });
  expect((await page.locator('header').boundingBox()).height).toBeLessThan(50);
  await page.getByRole('link', { name: 'Next lesson', exact: true }).click();
  await page.getByRole('button', { name: '2/12 ChaCha' }).click();
  await page.locator('nav').getByRole('link', { name: 'Leak by table' }).click();
  await shown(page, '.model').toMatch('A model');
  expect(await page.locator('#lessons').isVisible()).toBe(false);
});

test('addresses without a view, and with settings that are gone, still work', async () => {
  const page = await openDemo('#?step=1');
  await shown(page).toMatch('column 1: a = a + b');
  await jump(page, '#check?cipher=snow-v&series=fsm&from=3');
  await shown(page, '[aria-pressed=true], .problem').toBe('SNOW-V');
});

test("the first lesson encrypts the visitor's message as OpenSSL does, and decrypts it with the right key alone", async () => {
  const [page, message] = [await openDemo(), '<b>Grüße</b> ☃'];
  await page.getByLabel('Your message').fill(message);
  for (const _ of [1, 2, 3]) await press(page, 'Next →');
  const iv = Buffer.from(`01000000${RFC_BLOCK.nonce}`, 'hex');
  const expected = createCipheriv('chacha20', Buffer.from(COUNTING_KEY, 'hex'), iv).update(message, 'utf8', 'hex');
  await shown(page, '.byte-rows .strong dd').toBe(expected.match(/../g).join(' '));
  await press(page, 'Next →');
  await shown(page, 'output').toBe(message);
  await press(page, 'Next →');
  await shown(page, 'output').not.toMatch('Grüße');
});

test('flipped bits change an amount, until a tag catches them', async () => {
  const page = await openDemo('#tamper?step=1');
  await shown(page, 'output').toBe('Pay Bob $9100');
  await press(page, 'Flip bit 1 of digit 4, now 0');
  await shown(page, 'output').toBe('Pay Bob $9102');
  await press(page, 'Make it 9999');
  await shown(page, 'output').toBe('Pay Bob $9999');
  for (const _ of [2, 3, 4, 5, 6]) await press(page, 'Next →');
  await shown(page, '.sums .strong dd').toBe(RFC_POLY1305.tag);
  await press(page, 'Next →');
  await shown(page, '[role=status]').toMatch('refuses it, with AUTH_FAILED');
  await press(page, 'Flip nothing');
  await shown(page, '[role=status]').toMatch('accepts “Pay Bob $0100”');
  expect(await textsOf(page, '.checks li')).toEqual(Array(3).fill(expect.stringMatching(/^✓/)));
});

test.each([
  ['5000', '9000'],
  ['9250', '9950'],
  ['9999', '0999'],
])('the amount %s is forged into %s, and the flips are worked', async (amount, forged) => {
  const page = await openDemo('#tamper?flips=01020304');
  await page.getByLabel('The amount').fill(amount);
  await press(page, 'Next →');
  await shown(page, 'output').toBe(`Pay Bob $${forged}`);
  await shown(page, '.first-byte').toMatch(/guesses “\d”0011[01]{4}xor he wants “\d”/);
});

test('the library refuses chunks that are swapped, dropped or cut, and hands over only what came before', async () => {
  const page = await openDemo('#tamper?step=8');
  for (const [button, answer] of [
    ['Next →', /AUTH_FAILED: Chunk 1,.* 16,384 of/],
    ['Next →', /AUTH_FAILED: Chunk 2,.* 32,768 of/],
    ['Next →', /TRUNCATED.* 49,152 of/],
    ['Put them back', /whole.* 50,152 of 50,152/],
    ['Swap chunk A with the next', /AUTH_FAILED: Chunk 0,.* 0 of/],
    ['Drop chunk B', /AUTH_FAILED: Chunk 1,/],
    ['Cut the stream after chunk A', /TRUNCATED.* 16,384 of/],
  ]) {
    await press(page, button);
    await shown(page, '[role=status]').toMatch(answer);
    await shown(page, '.fate.bad').toMatch(/whole/.test(answer) ? /^$/ : /^✗[^✗]*$/);
  }
});

test('tables give away the LFSR, and constant-time code reads the same for both keys', async () => {
  const page = await openDemo('#leak?step=2');
  const touched = () => Promise.all([1, 2].map((i) => textsOf(page, `.victim:nth-child(${i}) .touched`)));
  const cells = await textsOf(page, '.secret');
  expect(await touched()).toEqual([0, 10].map((first) => [cells[first][0], cells[first + 3][6]]));
  await shown(page, '.victim:first-child .one-byte dd').toMatch(
    RegExp(`^${Number.parseInt(cells[0].slice(0, 2), 16).toString(2).padStart(8, '0')} `),
  );
  for (const _ of [1, 2, 3, 4]) await press(page, 'Next →');
  await shown(page).toMatch('Step 20');
  const [, equations, bits] = /(\d+) equations fix (\d+) bits/.exec(await textsOf(page, '.caption h2'));
  await shown(page, '.victim .figure').toMatch(`${equations} equations, and ${bits} of`);
  await press(page, 'End');
  await shown(page, '.victim .figure').toMatch(/( 0 of 320.*){2}/);
  const [first, second] = await touched();
  expect([first.length, first]).toEqual([1, second]);
  await press(page, '← Back');
  await shown(page, '.known').toBe(cells.join(' '));
  await shown(page, '.checks :not(.good)').toBe('');
});
