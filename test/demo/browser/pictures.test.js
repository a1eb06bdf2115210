// A picture must agree with its caption and its sums, and fit a projector.
import { expect, test } from 'vitest';
import { jump, openDemo, press, shown, textsOf } from './support.js';

const PROJECTOR = { viewport: { width: 1024, height: 768 } };
const number = (digits) => Number.parseInt(digits, 16);

/** What each titled box of the diagram holds. */
const boxesOf = async (page) =>
  Object.fromEntries(
    await page.locator('.joined .box').evaluateAll((boxes) =>
      boxes.map((box) => {
        const [title, ...lines] = [...box.querySelectorAll('text')].map(({ textContent }) => textContent);
        return [title, lines.join(' ')];
      }),
    ),
  );
const resultsOf = (page) => textsOf(page, '.working-out .strong dd');

test("SNOW-V's ticks can be checked by hand from the cells on show, and the next picture has the results", async () => {
  const page = await openDemo('#snow-v');
  for (const step of [3, 9, 40]) {
    await jump(page, `#snow-v?step=${step}`);
    const { a0, a1, a8, b0 } = await boxesOf(page);
    const times = ((number(a0) << 1) & 0xffff) ^ (number(a0) >> 15 ? 0x990f : 0);
    const over = (number(a8) >> 1) ^ (number(a8) & 1 ? 0xcc87 : 0);
    const results = await resultsOf(page);
    expect(number(results[0])).toBe(number(b0) ^ times ^ number(a1) ^ over);
    await jump(page, `#snow-v?step=${step + 1}`);
    expect(await boxesOf(page)).toMatchObject({ a15: results[0], b15: results[1], a0: a1 });
  }
});

test('the switch to SNOW 5G marks its three changes, and its sums can be checked by hand', async () => {
  const page = await openDemo('#snow-v?step=40');
  expect(await page.locator('.mark, .changes').count()).toBe(0);
  await press(page, 'SNOW 5G');
  await shown(page, '.changes li').toMatch(/16 bits.*T2 is the top half.*a7 and b8/);
  expect([...new Set(await textsOf(page, '.mark'))].sort()).toEqual(['1', '2', '3']);

  const { a0, a7, b0, b8, ...others } = await boxesOf(page);
  const times = (cell, reduction) => ((number(cell) << 1) & 0xffff) ^ (number(cell) >> 15 ? reduction : 0);
  expect((await resultsOf(page)).map(number)).toEqual([
    number(b0) ^ times(a0, 0x4a6d) ^ number(a7),
    number(a0) ^ times(b0, 0xcc87) ^ number(b8),
  ]);
  expect(others['T2 = a8 … a15'].slice(0, 4)).toBe(others.a8.slice(2) + others.a8.slice(0, 2));
  expect(Object.keys(others).filter((title) => title.includes('⁻¹'))).toEqual([]);
});

test('each whole step of SNOW-V has its own text, and gives all that is new in the next picture', async () => {
  const page = await openDemo('#snow-v?by=step&step=1');
  const texts = new Set();
  for (let step = 0; step < 18; step++) {
    const [[text], results] = [await textsOf(page, '.caption p'), await resultsOf(page)];
    expect(text).toMatch(/R1 to R3.*LFSRs/);
    texts.add(text);
    await page.keyboard.press('ArrowRight');
    await shown(page, '.caption p').not.toBe(text);
    const boxes = await boxesOf(page);
    const top = (name) => [8, 9, 10, 11, 12, 13, 14, 15].map((i) => boxes[name + i]).join(' ');
    expect(results).toEqual([boxes.R1, boxes.R2, boxes.R3, top('a'), top('b')]);
  }
  expect(texts.size).toBe(18);
});

test("SOSEMANUK's set-up shows its values, and each update can be checked by hand", async () => {
  const page = await openDemo('#sosemanuk');
  const { s0, s1, s2, s3 } = await boxesOf(page);
  await shown(page, '.working-out').toMatch(`${s3} ${s2} ${s1} ${s0}`);
  const parities = new Set();
  for (const hash of ['step=1', 'step=4', 'step=7', 'step=10', 'step=15', 'by=step&step=6']) {
    await jump(page, `#sosemanuk?${hash}`);
    const boxes = await boxesOf(page);
    const isOdd = number(boxes.R1) % 2 === 1;
    parities.add(isOdd);
    await shown(page, '.caption p').toMatch(`R1, ${boxes.R1}, is ${isOdd ? 'odd' : 'even'}`);
    const chosen = number(boxes.s1) ^ (isOdd ? number(boxes.s8) : 0);
    expect(number((await resultsOf(page))[0])).toBe((number(boxes.R2) + chosen) >>> 0);
  }
  expect(parities.size).toBe(2);
});

test("the accelerator's totals count the waveform's cycles, and an exhausted counter is not called finished", async () => {
  const page = await openDemo('#hardware?units=four&step=22');
  expect((await boxesOf(page)).Multiplexer).toBe('spare results');
  await press(page, 'End');
  await shown(page, '.caption').toMatch('took 45 cycles, numbered 0 to 44');
  await shown(page, '.race').toMatch(/needs 171 cycles.*finished in 45 cycles/);
  await page.getByLabel('First counter').fill('0xffffffff');
  await shown(page).toBe('Cycle 23: stopped, with the counter exhausted');
  await shown(page, '.race').toMatch(/will stop after 86 .*64 of 114 bytes out; counter exhausted after 23/);
  await shown(page, '.diagram .label').toMatch('exhausted');
  await shown(page, '.checks .good').toMatch(/your inputs.*random inputs/);
});

test('lanes by round mark every row, what is sent is only ciphertext, and a counter bit can be flipped', async () => {
  const page = await openDemo('#chacha?layout=lanes&by=round&step=48');
  expect(await page.locator('.lanes .written').count()).toBe(16);
  await jump(page, '#nonce-reuse');
  expect(new Set(await textsOf(page, '.byte-rows dt'))).toEqual(new Set(['cipher 1', 'cipher 2']));
  await jump(page, '#avalanche');
  await press(page, 'A counter bit');
  await shown(page, 'main').toMatch(/bit 0 of the counter.*1 of 512.*1 of 512.*SNOW-V has no counter/);
});

test('on a projector, the working is on screen, rows do not wrap, and diagrams have text of 12 pixels', async () => {
  const page = await openDemo('#start', PROJECTOR);
  for (const [hash, selector] of [
    ['snow-v?step=3', '.working-out dd'],
    ['snow-v?mode=5g&step=3', '.working-out dd'],
    ['snow-v?by=step&step=1', '.working-out dd'],
    ['sosemanuk?step=13', '.working-out dd'],
    ['sosemanuk?step=14', '.output output, .working-out dd'],
    ['hardware?step=82', '.joined text'],
    ['avalanche', '.inline label'],
  ]) {
    await jump(page, `#${hash}`);
    const boxes = await page
      .locator(selector)
      .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
    expect(boxes.length, hash).toBeGreaterThan(0);
    expect(
      boxes.filter(({ bottom, right, height }) => bottom > 768 || right > 1024 || height > 26),
      hash,
    ).toEqual([]);
    const sizes = await page
      .locator('.joined text')
      .evaluateAll((all) => all.map((one) => Number.parseFloat(getComputedStyle(one).fontSize) * one.getScreenCTM().a));
    expect(Math.min(...sizes), hash).toBeGreaterThan(11.7);
  }
});

test.each([1024, 390])('at %i pixels, no caption moves the figures', async (width) => {
  const page = await openDemo('#check', { viewport: { width, height: 768 } });
  for (const view of [
    'start',
    'chacha?rounds=2&by=quarter',
    'snow-v?by=eight',
    'sosemanuk',
    'hardware?units=four',
    'tamper',
    'leak',
    'avalanche',
  ]) {
    await jump(page, `#${view}`);
    const edges = await page.evaluate(async () => {
      const found = new Set();
      for (let count = 0; count < 25; count++) {
        const { top, height } = document.querySelector('.stepper').getBoundingClientRect();
        found.add(Math.round(scrollY + top + height));
        const { value, max } = document.querySelector('[type=range]');
        if (value === max) break;
        document.querySelector('.transport .primary').click();
        await new Promise((resolve) => setTimeout(resolve));
      }
      return [...found];
    });
    expect(edges, view).toHaveLength(1);
  }
});
