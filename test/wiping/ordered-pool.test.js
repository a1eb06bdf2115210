import { expect, test } from 'vitest';
import { ArraySink } from '../../src/streams/array-sink.js';
import { BufferPool } from '../../src/streams/buffer-pool.js';
import { OrderedPool } from '../../src/streams/ordered-pool.js';
import { seeded } from '../support/bytes.js';

test('plaintext from a worker is wiped if the format refuses its chunks, as it does after the last one', async () => {
  const plaintext = seeded(1).bytes(99);
  const error = new Error('after the last chunk');
  const codec = {
    chunkBytes: 115,
    growth: -16,
    key: {},
    allows: () => false,
    convert: () => ({ goodChunks: 0, error }),
  };
  const pool = new OrderedPool(codec, new ArraySink(() => 99), new BufferPool());
  pool.use({ runBytes: 0, depth: 1, run: async (_, { input }) => ({ input, outputs: [plaintext] }) });
  pool.add([{ index: 1, input: new Uint8Array(115), endsStream: false, isBorrowed: false }]);
  await pool.nextResult;
  expect(() => pool.deliver()).toThrow(error);
  expect(plaintext).toEqual(new Uint8Array(99));
});
