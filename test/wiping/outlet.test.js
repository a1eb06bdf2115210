import { expect, test } from 'vitest';
import { Outlet } from '../../src/streams/outlet.js';
import { seeded } from '../support/bytes.js';

test('a chunk that comes after the reader has gone is wiped', async () => {
  const [outlet, chunk] = [new Outlet(() => {}), seeded(1).bytes(99)];
  await outlet.readable.cancel();
  outlet.push(chunk);
  expect(chunk).toEqual(new Uint8Array(99));
});
