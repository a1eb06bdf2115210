// What holds for every view.
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { describe, expect, test } from 'vitest';
import { jump, openDemo, press, SITE, shown } from './support.js';

const STEPPED = [
  'start',
  'chacha',
  'avalanche',
  'backwards',
  'nonce-reuse',
  'tamper',
  'snow-v',
  'sosemanuk',
  'leak',
  'hardware',
];
const VIEWS = [...STEPPED, 'check', 'library'];
const VARIANTS = [
  'chacha?step=90&layout=lanes&values=bits&rounds=x',
  'chacha?cipher=salsa&step=978',
  'snow-v?mode=gcm&step=190',
  'snow-v?mode=5g&step=3',
  'tamper?step=7',
];

test('it works from a folder, with no server', async () => {
  const page = await openDemo('#chacha', { origin: `${pathToFileURL(SITE)}` });
  await shown(page, '.checks .good').toMatch(/RFC 8439.*your inputs.*random inputs/);
});

const overflowOf = (page) =>
  page.evaluate('document.documentElement.scrollWidth - document.documentElement.clientWidth');

test('every view fits a phone of 360 pixels', async () => {
  const page = await openDemo('', { viewport: { width: 360, height: 740 } });
  for (const hash of [...VIEWS.map((view) => `${view}?step=3`), ...VARIANTS]) {
    await jump(page, `#${hash}`);
    expect(await overflowOf(page), hash).toBe(0);
  }
});

describe.each([
  [1440, 'light'],
  [390, 'dark'],
])('at %i pixels, in the %s theme', (width, colorScheme) => {
  test.each([...VIEWS.map((view) => `${view}?step=14`), ...VARIANTS])(
    '%s fits, and axe-core finds nothing serious, in either theme',
    async (hash) => {
      const page = await openDemo(`#${hash}`, {
        viewport: { width, height: 900 },
        colorScheme,
      });
      await page.evaluate(axe.source);
      const backgrounds = new Set();
      for (const _ of ['as it opens', 'switched']) {
        // Every rule runs. Describing each element that passed would take longer than the rules do.
        const violations = await page.evaluate(
          "axe.run({ resultTypes: ['violations'] }).then((all) => all.violations)",
        );
        expect(
          violations
            .filter(({ impact }) => /serious|critical/.test(impact))
            .map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        ).toEqual([]);
        backgrounds.add(await page.evaluate('getComputedStyle(document.body).backgroundColor'));
        await press(page, 'Light / dark');
      }
      expect([backgrounds.size, await page.evaluate('innerWidth'), await overflowOf(page)]).toEqual([2, width, 0]);
    },
  );
});

describe.each(STEPPED)('%s', (view) => {
  test('steps by buttons, arrows and clickers, plays, and comes back from its address', async () => {
    const page = await openDemo(`#${view}`);
    const position = () => expect.poll(async () => Number(await page.getByRole('slider').inputValue()));
    for (const [key, step] of [
      ['ArrowRight', 1],
      ['PageDown', 2],
      ['ArrowLeft', 1],
      ['PageUp', 0],
      ['PageUp', 0],
    ]) {
      await page.keyboard.press(key);
      await position().toBe(step);
    }
    await press(page, 'Play');
    await position().toBeGreaterThan(1);
    await press(page, 'End');
    await press(page, '← Back');
    const step = Number(await page.getByRole('slider').getAttribute('max')) - 1;
    await expect.poll(() => page.url()).toMatch(new RegExp(`step=${step}$`));
    if (view === 'tamper') await shown(page, '[role=status]').toMatch('handed over');
    const text = await page.locator('main').textContent();
    await page.reload();
    await shown(page, 'main').toBe(text);
  });

  test('has a caption, and no missing value, at every step and under every switch', async () => {
    const page = await openDemo(`#${view}?rounds=2`);
    const faults = await page.evaluate(async () => {
      const found = [];
      const click = (button) =>
        new Promise((resolve) => {
          button.click();
          setTimeout(resolve);
        });
      const [start, , next] = document.querySelectorAll('.transport button');
      const slider = document.querySelector('[type=range]');
      for (const [i, choice] of [start, ...document.querySelectorAll('.switch [aria-pressed=false]')].entries()) {
        await click(choice);
        await click(start);
        for (let count = 0; count < (i === 0 ? 400 : 30) && slider.value !== slider.max; count++) {
          await click(next);
          const isWhole =
            document.querySelector('.caption p').textContent.length > 40 &&
            !/undefined|NaN/.test(document.querySelector('main').innerHTML);
          if (!isWhole) found.push(`${choice.textContent}: ${slider.value}`);
        }
      }
      return found;
    });
    expect(faults).toEqual([]);
  });
});

test.each(['chacha', 'snow-v', 'sosemanuk', 'hardware', 'avalanche', 'backwards', 'check'])(
  '%s explains a bad key beside its field, shows it as text, and goes on',
  async (view) => {
    const page = await openDemo(`#${view}`);
    const good = await page.locator('#key').inputValue();
    for (const [typed, message] of [
      ['<b>bold</b>', '“<” in “<b>bold</…” is not hex'],
      ['abc', 'each byte takes two'],
      ['0011', 'but has 2'],
    ]) {
      await page.locator('#key').fill(typed);
      await shown(page, '#key[aria-invalid=true] + .problem').toMatch(message);
      expect(await page.locator('main b').count()).toBe(0);
    }
    await page.locator('#key').fill(good.toUpperCase().replace(/../g, '0x$&, '));
    await shown(page, '.problem').toBe('');
  },
);

test('a damaged address gets a message for each fault, and the page goes on', async () => {
  const page = await openDemo(
    '#chacha?key=%zz%&nonce=00&counter=4294967296&rounds=-1&by=toString&step=1e9&__proto__=1&message=<img src=x>',
  );
  expect(
    await page.locator('.problem').evaluateAll((notes) => notes.map(({ id }) => id.replace('-problem', '')).sort()),
  ).toEqual(['by', 'counter', 'key', 'nonce', 'rounds', 'step']);
  await press(page, 'End');
  await shown(page).toMatch('XOR with the message');
  expect(await page.locator('img').count()).toBe(0);
  await jump(page, '#constructor');
  await shown(page, '.problem').toMatch('a view that does not exist');
});

test('values travel along the wires, unless motion is to be reduced', async () => {
  for (const reducedMotion of ['no-preference', 'reduce']) {
    const page = await openDemo('#snow-v?step=3', { reducedMotion });
    const started = await page.evaluate(async () => {
      document.querySelector('.transport .primary').click();
      await new Promise((resolve) => setTimeout(resolve));
      return document.getAnimations().length;
    });
    expect(started > 0).toBe(reducedMotion !== 'reduce');
  }
});
