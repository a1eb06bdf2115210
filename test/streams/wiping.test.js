import { afterEach, describe, expect, test, vi } from 'vitest';
import { SecretState } from '../../src/destroyable.js';
import { seeded } from '../support/bytes.js';
import { STREAMS } from '../support/stream-table.js';

const ENDINGS = {
  'it closes': ({ writer }) => writer.close(),
  'it is aborted': ({ writer }) => writer.abort(),
  'the reader cancels': ({ readable }) => readable.cancel(),
  'its signal fires': ({ controller }) => controller.abort(),
  'a write fails': ({ writer }) => writer.write('text').catch(() => {}),
};

afterEach(() => vi.restoreAllMocks());

describe.each(STREAMS)('$name', ({ keyLength, make, input }) => {
  const key = seeded(1).bytes(keyLength);

  test.each(Object.keys(ENDINGS))('wipes its cipher state when %s', async (ending) => {
    const bytes = input(key, new Uint8Array(70_000));
    const reads = vi.spyOn(SecretState.prototype, 'bytes', 'get');
    const controller = new AbortController();
    const { readable, writable } = make(key, { signal: controller.signal });
    const writer = writable.getWriter();
    await writer.write(bytes);
    const isWiped = () => reads.mock.results.every(({ value }) => value.every((byte) => byte === 0));

    expect(isWiped()).toBe(false);
    await ENDINGS[ending]({ readable, writer, controller });
    expect(isWiped()).toBe(true);
  });
});
