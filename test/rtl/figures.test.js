// Routing is too slow for CI, so these check all that the routed figures say apart from the clocks and sizes.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CORES, compile } from '../../scripts/lib/rtl/cores.js';
import { FIGURES_PATH, filesFor, shortfallsOf } from '../../scripts/lib/rtl/figures.js';
import { paceOf } from '../../scripts/lib/rtl/speed.js';

const figures = JSON.parse(readFileSync(FIGURES_PATH, 'utf8'));

test.each(Object.keys(CORES))('the %s core takes the cycles that its routed speed counts on', async (name) => {
  const pace = await paceOf(await compile(`pace-${name}`, CORES[name]));
  expect(figures.cores.find((core) => core.name === name)).toMatchObject(pace);
});

test('the manual has the figures that the demo shows', () => {
  const manual = readFileSync('docs/hardware.md', 'utf8');
  expect(manual).toContain(figures.tools);
  expect(manual).toBe(filesFor(figures)['docs/hardware.md']);
});

test('the figures meet the floors, and one slow seed would not', () => {
  expect(shortfallsOf(figures)).toEqual([]);
  const slow = { slowestMegahertz: 30, cyclesPerBlock: 10, cyclesPerPacket: 600 };
  expect(shortfallsOf({ ...figures, cores: figures.cores.map((core) => ({ ...core, ...slow })) })).toEqual([
    'Pipelined reaches 30.00 MHz, and its floor is 100.',
    'Pipelined reaches 192.00 MB/s, and its floor is 250.',
    'ChaCha20-Poly1305 reaches 0.60 Gbit/s, and its floor is 1.',
  ]);
});
