import { expect, test } from 'vitest';
import { Cancellation } from '../../src/input/signal.js';
import { Outlet } from '../../src/streams/outlet.js';
import { seeded } from '../support/bytes.js';

test('a chunk that comes after the reader has gone is wiped', async () => {
  const [outlet, chunk] = [new Outlet(new Cancellation()), seeded(1).bytes(99)];
  await outlet.readable.cancel();
  outlet.write(chunk);
  expect(chunk).toEqual(new Uint8Array(99));
});
