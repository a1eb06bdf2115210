// Back, Forward and links, across lessons whose inputs have changed.
import { createCipheriv } from 'node:crypto';
import { expect, test } from 'vitest';
import { RFC_BLOCK } from '../../../demo/examples.js';
import { downloaded, jump, openDemo, press, shown, typedIn, visit } from './support.js';

const [KEY, OTHER, NONCE] = ['ab'.repeat(32), 'cd'.repeat(32), '11'.repeat(12)];

const chacha20 = (key, nonce, data) =>
  createCipheriv('chacha20', Buffer.from(key, 'hex'), Buffer.from(`01000000${nonce}`, 'hex'))
    .update(data)
    .toString('hex');

/** Moves through the history, and waits until the page is drawn. */
const go = (page, distance) =>
  page.evaluate(
    (delta) =>
      new Promise((resolve) => {
        addEventListener('hashchange', () => setTimeout(resolve), { once: true });
        history.go(delta);
      }),
    distance,
  );

test('a key typed in "Check my work" outlasts Back, Forward and the menu, and right work stays right', async () => {
  const page = await openDemo('#chacha');
  await visit(page, 'Check my work');
  await page.locator('#key').fill(KEY);
  await page.locator('#pasted').fill(chacha20(KEY, RFC_BLOCK.nonce, Buffer.alloc(64)));
  for (const comeBack of [() => go(page, 1), () => visit(page, 'Check my work')]) {
    await go(page, -1);
    await shown(page, 'nav [aria-current]').toBe('ChaCha');
    await typedIn(page, '#key').toBe(KEY);
    await comeBack();
    await typedIn(page, '#key').toBe(KEY);
    await shown(page, '[role=status]').toMatch(/^✓/);
  }
});

test.each([
  ['leak', 'Leak by table', '#other'],
  ['hardware', 'Hardware', '#key'],
  ['nonce-reuse', 'Reuse a nonce', '#second'],
])('an old history entry of %s shows what was typed later', async (view, title, field) => {
  const page = await openDemo(`#${view}`);
  await visit(page, 'Start');
  await visit(page, title);
  await page.locator(field).fill(KEY);
  await go(page, -1);
  await go(page, -1);
  await typedIn(page, field).toBe(KEY);
  await page.locator(field).fill(OTHER);
  await go(page, 1);
  await go(page, 1);
  await typedIn(page, field).toBe(OTHER);
});

test('a step that is made in the instant before leaving is there after Back', async () => {
  const page = await openDemo('#chacha');
  await page.evaluate(() => {
    document.querySelector('.transport .primary').click();
    document.querySelector('.onward').click();
  });
  await shown(page, 'nav [aria-current]').toBe('Flip a bit');
  await go(page, -1);
  await shown(page).toMatch('column 1: a = a + b');
});

test('a link opens its own inputs, and Back brings back the typed ones', async () => {
  const page = await openDemo('#chacha');
  await page.locator('#key').fill(KEY);
  await jump(page, `#chacha?key=${OTHER}`);
  await typedIn(page, '#key').toBe(OTHER);
  await go(page, -1);
  await typedIn(page, '#key').toBe(KEY);
  await go(page, 1);
  await typedIn(page, '#key').toBe(OTHER);
});

test.each([
  ['default', {}],
  ['typed', { key: KEY, nonce: NONCE, message: 'Grüße! '.repeat(11).padEnd(78, '.') }],
])("Start's %s inputs go on to ChaCha by Next, to its export, and to the checker", async (_, typed) => {
  const page = await openDemo('#start?step=3');
  for (const [id, text] of Object.entries(typed)) await page.locator(`#${id}`).fill(text);
  const [key, nonce, message] = await Promise.all(
    ['#key', '#nonce', '#message'].map((id) => page.locator(id).inputValue()),
  );
  const ciphertext = chacha20(key, nonce, message);
  const bytes = RegExp(`^${ciphertext.match(/../g).join(' ')}\\s*$`);
  await shown(page, '.byte-rows .strong dd').toMatch(bytes);
  await press(page, 'End');
  await press(page, 'Next →');
  await shown(page, 'nav [aria-current]').toBe('ChaCha');
  await press(page, 'End');
  await shown(page, '.byte-rows .strong dd').toMatch(bytes);
  const exported = JSON.parse((await downloaded(page, () => press(page, 'Export this trace as JSON'))).buffer);
  expect(exported).toMatchObject({
    ciphertext,
    keystream: chacha20(key, nonce, Buffer.alloc(64 * Math.ceil(ciphertext.length / 128))),
  });
  await page.getByRole('link', { name: 'Check your own program' }).click();
  await page.locator('#pasted').fill(`Ciphertext: ${ciphertext}`);
  await shown(page, '[role=status]').toMatch(/^✓.* of the ciphertext/);
});

test('the checker shows how it read each line, and keeps a choice only while that line stays', async () => {
  const page = await openDemo('#check');
  const keystream = chacha20(RFC_BLOCK.key, RFC_BLOCK.nonce, Buffer.alloc(64));
  await page.locator('#pasted').fill(`<b>RFC 8439</b>\nExpected: ${keystream}`);
  await shown(page, '[role=status]').toMatch(/^… /);
  await shown(page, '.reading li:first-child').toBe('1ignored<b>RFC 8439</b>');
  await page.getByLabel('Line 2 is read as').selectOption('keystream');
  await shown(page, '[role=status]').toMatch(/^✓/);
  await page.reload();
  await shown(page, '[role=status]').toMatch(/^✓/);
  await page.locator('#pasted').fill(`\nExpected:  ${keystream}`);
  await shown(page, '[role=status]').toMatch(/^… /);
});

test('a key field takes a declaration, and shows the bytes that it took', async () => {
  const page = await openDemo('#chacha');
  await page.locator('#key').fill('uint32_t key[8] = {0x0a0b0c0d, 10};');
  await shown(page, '#key ~ .taken code').toBe(`0d 0c 0b 0a 0a${' 00'.repeat(27)}`);
});
