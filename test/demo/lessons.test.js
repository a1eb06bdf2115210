// The traces behind "Change a message" and "Leak by table", and captions that make claims about a trace.
import { chacha20Poly1305, poly1305 } from 'snowmelt/chacha';
import { expect, test } from 'vitest';
import { RFC_POLY1305, SOSEMANUK } from '../../demo/examples.js';
import { runJob, withAftermath } from '../../demo/trace/accelerator-host.js';
import { quarterRound, traceArx } from '../../demo/trace/arx.js';
import { CHACHA, SALSA } from '../../demo/trace/arx-designs.js';
import { deduce, indicesOf, lineOf, maskedEntry, TABLES, WATCHED_STEPS } from '../../demo/trace/leak.js';
import { forge, PAYMENT } from '../../demo/trace/payment.js';
import { tracePoly1305 } from '../../demo/trace/poly1305.js';
import { traceSosemanuk } from '../../demo/trace/sosemanuk.js';
import { bitsOf, fromHex, hexBytes, utf8 } from '../../demo/trace/words.js';
import { captionFor as arxCaption } from '../../demo/views/arx/frames.js';
import { captionFor as cycleCaption, multiplexerChoice } from '../../demo/views/hardware/captions.js';
import { range, seeded, toHex } from '../support/bytes.js';
import { vectorJson, vectorTest } from '../support/outside.js';

const random = seeded(16);

vectorTest("Poly1305's trace has RFC 8439's accumulators and tags", async () => {
  const { mac } = await vectorJson('poly1305/rfc8439.json');
  const traces = mac.map(({ key, message }) => tracePoly1305(fromHex(key), fromHex(message)));
  expect(traces.map(({ tag }) => hexBytes(tag))).toEqual(mac.map(({ tag }) => tag));
  const shown = mac.findIndex(({ key }) => key === RFC_POLY1305.key);
  expect(mac[shown]).toMatchObject({ message: hexBytes(utf8(RFC_POLY1305.message)), tag: RFC_POLY1305.tag });
  expect(traces[shown].blocks.map(({ after }) => after)).toEqual(
    mac[shown].accumulatorAfterEachBlock.map((digits) => BigInt(`0x${digits}`)),
  );
});

test("Poly1305's trace gives the library's tags on random inputs", () => {
  for (const length of range(70)) {
    const [key, message] = [32, length].map(random.bytes);
    expect(hexBytes(tracePoly1305([...key], [...message]).tag)).toBe(toHex(poly1305.tag(key, message)));
  }
});

test('a payment and its forgery are what the library would seal', () => {
  const seal = (text) => [
    ...chacha20Poly1305.seal(Uint8Array.from(PAYMENT.key), Uint8Array.from(PAYMENT.nonce), Uint8Array.from(utf8(text))),
  ];
  const { ciphertext, tag, forged, expectedTag } = forge(utf8('0100'), [9, 0, 0, 1]);
  expect([
    [...ciphertext, ...tag],
    [...forged, ...expectedTag],
  ]).toEqual([seal('Pay Bob $0100'), seal('Pay Bob $9101')]);
});

vectorTest("the leak's indices and masked entries give the feedback that SOSEMANUK's authors print", async () => {
  const cases = await vectorJson('sosemanuk/submission-trace.regenerated.json');
  expect(cases).toHaveLength(2);
  for (const { initialLfsr, steps } of cases) {
    const s = [...initialLfsr, ...steps.map(({ feedback }) => feedback)].map((word) => Number.parseInt(word, 16));
    const feedback = indicesOf(s.slice(0, 10), steps.length).map(
      ([up, down], t) => (s[t + 9] ^ (s[t] << 8) ^ maskedEntry(0, up) ^ (s[t + 3] >>> 8) ^ maskedEntry(1, down)) >>> 0,
    );
    expect(feedback).toEqual(s.slice(10));
  }
});

test('masks give every entry of both tables', () => {
  for (const [table, { entry }] of TABLES.entries())
    expect(range(256).map((index) => maskedEntry(table, index))).toEqual(range(256).map(entry));
});

test('cache lines alone give the whole LFSR at the last step that is watched, and never a wrong bit', () => {
  for (const _ of range(3)) {
    const { cells } = traceSosemanuk({ key: [...random.bytes(16)], nonce: fromHex(SOSEMANUK.nonce) }, 0).loaded;
    const secret = cells.flatMap((cell) => [...bitsOf(cell)].reverse().map(Number));
    const learnt = deduce(indicesOf(cells, WATCHED_STEPS).map((indices) => indices.map(lineOf)));
    expect(learnt.at(-1).bits).toEqual(secret);
    expect(learnt.at(-2).bits).toContain(undefined);
    expect(learnt.flatMap(({ bits }) => bits.filter((bit, i) => bit !== undefined && bit !== secret[i]))).toEqual([]);
  }
});

test.each([
  [CHACHA, [], /each of them depends on all four/],
  [SALSA, ['c to b'], /c does not reach it/],
])("$0.name's caption is right about which words of a quarter-round reach which", (design, missing, text) => {
  const output = (words) => quarterRound(design, words, range(4)).values.at(-1);
  const words = range(4).map(() => random.below(2 ** 32));
  const gaps = range(4).flatMap((from) => {
    const changed = output(words.with(from, random.below(2 ** 32)));
    return range(4).flatMap((to) => (changed[to] === output(words)[to] ? `${'abcd'[from]} to ${'abcd'[to]}` : []));
  });
  expect(gaps).toEqual(missing);
  const trace = traceArx(design, { key: range(32), nonce: range(design.nonceBytes), counter: 0, rounds: 2 });
  const frame = { kind: 'mix', round: 0, quarter: 0, operation: 11 };
  expect(arxCaption(design, trace, frame, { stride: 'quarter', lanes: false }).text).toMatch(text);
});

test.each([1, 4])('with %i units, "hold" means that no word changes, and no two sends in a row read alike', (units) => {
  const job = { key: range(32), nonce: range(12), counter: 1, message: range(130) };
  const cycles = withAftermath(
    units,
    runJob(units, job, (index) => ({ outReady: index % 3 === 0 })),
  );
  const holds = cycles.slice(0, -1).map((cycle) => multiplexerChoice(cycle, units) === 'hold');
  expect(holds).toEqual(
    cycles.slice(1).map(({ registers }, i) => `${registers.state}` === `${cycles[i].registers.state}`),
  );
  const sends = cycles.filter(({ signals }) => signals.beat).slice(0, 4 / units);
  expect(new Set(sends.map((cycle) => cycleCaption(cycle, 0, units, 130).text)).size).toBe(4 / units);
});
