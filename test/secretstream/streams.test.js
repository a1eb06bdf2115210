import { DecryptStream, EncryptStream } from 'snowmelt/secretstream';
import { expect, test } from 'vitest';
import { onEachBackend } from '../support/backends.js';
import { concat, range, seeded, withBitFlipped } from '../support/bytes.js';
import { expectBytes, expectError, expectRefusal } from '../support/expect.js';
import { oracle, oracleTest } from '../support/outside.js';
import { attempt, through } from '../support/streams.js';

const random = seeded(1);
const [key, header] = [random.bytes(32), random.bytes(24)];
const SHAPES = [1, 100, 4096, 65536, 200_000].flatMap((chunkSize) =>
  [0, 1, chunkSize - 1, chunkSize, chunkSize + 1, 3 * chunkSize].map((length) => ({
    chunkSize,
    data: random.bytes(length),
  })),
);

/** Each message is a tag and its plaintext. */
async function pushed(...lists) {
  const bodies = await oracle(
    'sodium.secretstreamPush',
    lists.map((messages) => [key, header, 1, ...messages.flat()]),
  );
  return bodies.map((body) => concat(header, body));
}

const sodiumTest = oracleTest('sodium.secretstreamPush');
const decrypting = (chunkSize, bytes) => attempt(new DecryptStream(key, { chunkSize }), seeded(2).split(bytes));

onEachBackend('secretstream', () => {
  sodiumTest('opens in libsodium, with FINAL on a last message that is empty only for empty input', async () => {
    const files = [];
    for (const { chunkSize, data } of SHAPES)
      files.push(await through(new EncryptStream(key, { chunkSize }), random.split(data)));
    const opened = await oracle(
      'sodium.secretstreamPull',
      files.map((file, i) => [key, SHAPES[i].chunkSize, file]),
    );
    for (const [i, { chunkSize, data }] of SHAPES.entries()) {
      const count = Math.max(1, Math.ceil(data.length / chunkSize));
      expectBytes(
        opened[i],
        concat(
          data,
          Uint8Array.from(range(count), (n) => (n === count - 1 ? 3 : 0)),
        ),
      );
    }
  });

  sodiumTest("reads libsodium's, with rekeying, and FINAL on a short, full or empty last message", async () => {
    const cases = SHAPES.flatMap((shape) =>
      [Math.floor, (count) => Math.max(0, Math.ceil(count) - 1)].map((round) => ({
        ...shape,
        last: round(shape.data.length / shape.chunkSize),
      })),
    );
    const files = await pushed(
      ...cases.map(({ chunkSize, data, last }) =>
        range(last + 1).map((i) => [i === last ? 3 : 2 - (i % 3), data.subarray(i * chunkSize, (i + 1) * chunkSize)]),
      ),
    );
    for (const [i, { chunkSize, data }] of cases.entries())
      expectBytes(await through(new DecryptStream(key, { chunkSize }), [files[i]]), data);
  });

  sodiumTest('gives what is authentic, then fails, without FINAL or with bytes after it', async () => {
    const [full, short] = [random.bytes(10), random.bytes(4)];
    const [unfinished, overlong] = await pushed(
      [
        [0, full],
        [0, short],
      ],
      [
        [3, full],
        [3, short],
      ],
    );
    const results = [await decrypting(10, unfinished), await decrypting(10, overlong)];
    expect(results.map(({ bytes, error }) => [bytes, error.code])).toEqual([
      [concat(full, short), 'TRUNCATED'],
      [full, 'MALFORMED'],
    ]);
  });

  test('refuses every cut, flipped bit, reordering and addition, after only whole authentic chunks', async () => {
    const data = random.bytes(25);
    const file = await through(new EncryptStream(key, { chunkSize: 10 }), [data]);
    async function expectFailure(bytes, codes, intactBytes) {
      const result = await decrypting(10, bytes);
      expectError(result.error, codes);
      expectBytes(result.bytes, data.subarray(0, 10 * Math.max(0, Math.floor((intactBytes - 24) / 27))));
    }
    for (const at of range(file.length)) {
      await expectFailure(file.subarray(0, at), at < 24 || (at - 24) % 27 < 17 ? 'TRUNCATED' : 'AUTH_FAILED', at);
      await expectFailure(withBitFlipped(file, 8 * at + (at % 8)), 'AUTH_FAILED', at);
    }
    const [head, first, second, last] = [0, 24, 51, 78].map((at, i, cuts) => file.subarray(at, cuts[i + 1]));
    await expectFailure(concat(head, second, first, last), 'AUTH_FAILED', 0);
    await expectFailure(concat(head, first, first, second, last), 'AUTH_FAILED', 51);
    await expectFailure(concat(head, first, last), 'AUTH_FAILED', 51);
    await expectFailure(concat(file, new Uint8Array(1)), 'AUTH_FAILED', 78);
  });

  test('names the key and chunkSize when the first message does not open', async () => {
    const file = await through(new EncryptStream(key, { chunkSize: 10 }), [new Uint8Array(25)]);
    for (const stream of [
      new DecryptStream(key, { chunkSize: 11 }),
      new DecryptStream(withBitFlipped(key, 0), { chunkSize: 10 }),
    ]) {
      expectError((await attempt(stream, [file])).error, 'AUTH_FAILED', /key or chunkSize/);
    }
  });

  test.each([undefined, 0, -1, 1.5, Number.NaN, '64', 2 ** 31])('refuses a chunkSize of %s', (chunkSize) => {
    for (const Stream of [EncryptStream, DecryptStream])
      expectRefusal(() => new Stream(key, { chunkSize }), 'INVALID_ARGUMENT', /chunkSize/);
  });
});
