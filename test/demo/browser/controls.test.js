// The demo by keyboard, and by thumb.
import { expect, test } from 'vitest';
import { jump, openDemo, shown } from './support.js';

const PHONE = { viewport: { width: 390, height: 700 } };
const focused = (page) =>
  expect.poll(() =>
    page.evaluate(
      "document.activeElement.ariaLabel ?? (document.activeElement.querySelector(':scope > h2') ?? document.activeElement).textContent",
    ),
  );

test('the first link skips to the lesson, and the focus follows "Next lesson" and outlasts "Drop"', async () => {
  const page = await openDemo('#nonce-reuse?step=1');
  await page.keyboard.press('Tab');
  await focused(page).toBe('Skip to the lesson');
  await page.keyboard.press('Enter');
  await focused(page).toBe('Reuse a nonce');
  await shown(page).toBe('XOR the ciphertexts');
  await page.locator('.onward').press('Enter');
  await focused(page).toBe('Change a message');
  await page.keyboard.press('End');
  await page.getByRole('button', { name: 'Drop chunk B' }).press('Enter');
  await focused(page).toBe('What arrives, after the header');
});

test('the arrows move through the menu, and then step the lesson that it opens', async () => {
  const page = await openDemo('#chacha', PHONE);
  await page.getByRole('button', { name: '2/12 ChaCha' }).press('Enter');
  await focused(page).toBe('ChaCha');
  for (const [key, title] of [
    ['ArrowUp', 'Start'],
    ['ArrowUp', 'Real files'],
    ['ArrowDown', 'Start'],
    ['ArrowDown', 'ChaCha'],
    ['ArrowRight', 'Flip a bit'],
  ]) {
    await page.keyboard.press(key);
    await focused(page).toBe(title);
  }
  await shown(page).toMatch('initial state');
  await page.keyboard.press('Enter');
  await shown(page, 'nav [aria-current]').toBe('Flip a bit');
  await page.keyboard.press('ArrowRight');
  await expect.poll(() => page.url()).toMatch(/step=1$/);
});

test('on a phone, controls are 44 pixels, the stepper covers a tenth of the screen, and a guess is beside its result', async () => {
  const page = await openDemo('', PHONE);
  const boxesOf = (selector) =>
    page
      .locator(selector)
      .evaluateAll((all) => all.map((one) => ({ name: one.outerHTML, ...one.getBoundingClientRect().toJSON() })));
  for (const hash of ['chacha', 'tamper?step=1', 'tamper?step=8', 'snow-v', 'check', 'library', 'nonce-reuse?step=2']) {
    await jump(page, `#${hash}`);
    const controls = await boxesOf('button, input, select, summary, a.neighbour');
    expect(
      controls.filter(({ width, height }) => width > 0 && Math.min(width, height) < 44),
      hash,
    ).toEqual([]);
  }
  const [guess, result] = await boxesOf('#guess, output');
  expect(Math.abs(result.top - guess.bottom)).toBeLessThan(100);
  await page.evaluate('scrollTo(0, 600)');
  const [stepper, buttons] = await boxesOf('.stepper, .transport .buttons');
  expect([stepper.bottom < 0, Math.round(buttons.bottom), buttons.height < 70]).toEqual([true, 700, true]);
});
