import { DecryptStream, EncryptStream } from 'snowmelt/secretstream';
import { expect, test } from 'vitest';
import { currentBackend } from '../../src/engine/backends.js';
import { MessageChain } from '../../src/engine/operations/secretstream.js';
import { onEachBackend } from '../support/backends.js';
import { concat, range, seeded, withBitFlipped } from '../support/bytes.js';
import { expectBytes, expectError, expectRefusal } from '../support/expect.js';
import { oracle, oracleTest } from '../support/outside.js';
import { attempt, through } from '../support/streams.js';

const random = seeded(1);
const [key, header, nothing] = [random.bytes(32), random.bytes(24), new Uint8Array(0)];
const SHAPES = [1, 100, 4096, 65536, 200_000].flatMap((chunkSize) =>
  [0, 1, chunkSize - 1, chunkSize, chunkSize + 1, 3 * chunkSize].map((length) => ({
    chunkSize,
    data: random.bytes(length),
  })),
);

/** Each message is a tag and its plaintext, and may have aad. */
async function pushed(...lists) {
  const bodies = await oracle(
    'sodium.secretstreamPush',
    lists.map((messages) => [key, header, 1, ...messages.flatMap(([tag, data, aad = nothing]) => [tag, data, aad])]),
  );
  return bodies.map((body) => concat(header, body));
}

const sodiumTest = oracleTest('sodium.secretstreamPush');
const decrypting = (chunkSize, bytes) => attempt(new DecryptStream(key, { chunkSize }), seeded(2).split(bytes));

onEachBackend('secretstream', () => {
  test.each([
    [
      'in the middle',
      [
        [0, 100],
        [4, 100],
        [3, 9],
      ],
    ],
    [
      'on a short message before an empty final one',
      [
        [0, 100],
        [255, 9],
        [3, 0],
      ],
    ],
    [
      'in place of an empty final one',
      [
        [0, 100],
        [0, 9],
        [7, 0],
      ],
    ],
  ])('refuses an authentic message with an unknown tag %s', async (_, messages) => {
    const chain = new MessageChain(currentBackend(), key, header);
    const sealed = messages.map(([tag, length]) => {
      const message = new Uint8Array(length + 17);
      chain.seal(tag, nothing, new Uint8Array(length), message);
      return message;
    });
    const { bytes, error } = await decrypting(100, concat(header, sealed));
    expectError(error, 'MALFORMED', /its tag/);
    expect(bytes).toHaveLength(100);
  });

  sodiumTest('opens in libsodium, with FINAL on a last message that is empty only for empty input', async () => {
    const files = [];
    for (const { chunkSize, data } of SHAPES)
      files.push(await through(new EncryptStream(key, { chunkSize }), random.split(data)));
    const opened = await oracle(
      'sodium.secretstreamPull',
      files.map((file, i) => [key, SHAPES[i].chunkSize, file, nothing]),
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

  sodiumTest('authenticates a copy of its aad with every message, as libsodium does', async () => {
    const [data, aad] = [random.bytes(25), random.bytes(70)];
    const make = (Stream, own = aad.slice()) => [new Stream(key, { chunkSize: 10, aad: own }), own.fill(0)][0];
    const file = await through(make(EncryptStream), [data]);
    expectBytes(
      (await oracle('sodium.secretstreamPull', [[key, 10, file, aad]]))[0],
      concat(data, Uint8Array.of(0, 0, 3)),
    );
    expectBytes(await through(make(DecryptStream), [file]), data);
    expectError((await decrypting(10, file)).error, 'AUTH_FAILED', /aad/);
  });

  sodiumTest('reads a short message of any length before an empty FINAL, however the input is cut', async () => {
    const cases = [1, 5, 17, 18, 150, 40_000].flatMap((chunkSize) =>
      range(Math.min(chunkSize, 150))
        .slice(0, chunkSize > 150 ? 20 : undefined)
        .map((missing) => {
          const [full, aad] = [random.below(3), random.bytes(random.pick([0, 3]))];
          const data = random.bytes((full + 1) * chunkSize - missing - 1);
          const parts = range(full + 1).map((i) => data.subarray(i * chunkSize, (i + 1) * chunkSize));
          return {
            chunkSize,
            aad,
            data,
            messages: [...parts.map((part) => [random.below(3), part, aad]), [3, nothing, aad]],
          };
        }),
    );
    const files = await pushed(...cases.map(({ messages }) => messages));
    for (const [i, { chunkSize, aad, data }] of cases.entries()) {
      const [file, cut] = [files[i], -1 - random.below(34)];
      for (const pieces of [
        [file],
        random.split(file),
        [file.subarray(0, cut), ...random.split(file.subarray(cut), 1)],
      ])
        expectBytes(await through(new DecryptStream(key, { chunkSize, aad }), pieces), data, `case ${i}`);
    }
  });

  sodiumTest.each([2, 25, 39])(
    'gives none of such a message of %i bytes, unless just that FINAL follows',
    async (length) => {
      const [full, short] = [random.bytes(40), random.bytes(length)];
      const start = [
        [0, full],
        [0, short],
      ];
      const [file, ...wrong] = await pushed(
        [...start, [3, nothing]],
        [...start, [0, nothing]],
        [...start, [0, nothing], [3, nothing]],
        [...start, [3, short]],
        [
          [0, full],
          [3, short],
          [3, nothing],
        ],
      );
      for (const at of range(file.length).slice(24 + 57)) {
        wrong.push(withBitFlipped(file, 8 * at + (at % 8)));
        // Cut just after the short message, it is an unfinished stream of authentic messages.
        if (at !== file.length - 17) wrong.push(file.subarray(0, at));
      }
      for (const bytes of wrong) {
        const result = await decrypting(40, bytes);
        expectError(result.error, ['AUTH_FAILED', 'TRUNCATED']);
        expectBytes(result.bytes, full);
      }
      for (const extra of [1, 100])
        expectError((await decrypting(40, concat(file, new Uint8Array(extra)))).error, ['MALFORMED', 'AUTH_FAILED']);
    },
  );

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
      expectError((await attempt(stream, [file])).error, 'AUTH_FAILED', /key, chunkSize or aad/);
    }
  });

  test.each([undefined, 0, -1, 1.5, Number.NaN, '64', 2 ** 31])('refuses a chunkSize of %s', (chunkSize) => {
    for (const Stream of [EncryptStream, DecryptStream])
      expectRefusal(() => new Stream(key, { chunkSize }), 'INVALID_ARGUMENT', /chunkSize/);
  });
});
