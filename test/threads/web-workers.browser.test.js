// Web Workers that cannot start, or die. Real policies are tried in test/package/platforms.test.js.
import { OpenStream, open, SealStream, seal, useBackend, useThreads } from 'snowmelt';
import * as age from 'snowmelt/age';
import { chacha20Poly1305 as aead } from 'snowmelt/chacha';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { seeded } from '../support/bytes.js';
import { restoreThreads, sendEverything, shuffleRuns } from '../support/executors.js';
import { expectBytes, expectError, expectRefusal, rejection } from '../support/expect.js';
import { attempt, through } from '../support/streams.js';

const key = seeded(1).bytes(32);
const DATA = seeded(2).bytes(900_000);
const lock = { passphrase: 'x', workFactor: 12 };

const living = new Set();
/** What the workers were asked, and which of them had answered by then. */
let asked;
let onQuestion;

globalThis.Worker = class extends Worker {
  hasAnswered = false;
  constructor(...args) {
    super(...args);
    living.add(this);
    this.addEventListener('message', () => Object.assign(this, { hasAnswered: true }));
  }
  postMessage(question, ...rest) {
    super.postMessage(question, ...rest);
    asked.push({ kind: question?.kind, hasAnswered: this.hasAnswered, living: living.size });
    const kind = question?.kind;
    const number = count(kind);
    queueMicrotask(() => onQuestion?.(kind, this, number));
  }
  terminate() {
    living.delete(this);
    super.terminate();
  }
};

const count = (wanted) => asked.filter(({ kind }) => kind === wanted).length;
const noneAreLeft = () => vi.waitFor(() => expect(living.size).toBe(0), 10_000);

async function warmUp() {
  const before = count('run');
  await vi.waitFor(async () => {
    expectBytes(open(aead, key, await through(new SealStream(aead, key), [DATA])), DATA);
    expect(count('run') - before).toBeGreaterThan(9);
  }, 20_000);
}

beforeEach(() => {
  [asked, onQuestion] = [[], undefined];
  useBackend('wasm');
  useThreads(2);
  sendEverything();
  shuffleRuns();
});
afterEach(restoreThreads);

test('get data only after a handshake, keep to the count all together, and end when idle', async () => {
  await warmUp();
  await Promise.all([warmUp(), warmUp(), ...Array.from({ length: 5 }, () => age.encrypt('hi', lock))]);
  expect(count('mix')).toBe(5);
  expect(asked.filter(({ kind, hasAnswered }) => kind !== 'module' && !hasAnswered)).toEqual([]);
  expect(Math.max(...asked.map(({ living }) => living))).toBe(2);
  await noneAreLeft();
});

test('stay for the next password hash after a small table, and end at once after a large one', async () => {
  await noneAreLeft();
  const [first, second] = [await age.encrypt(key, lock), await age.encrypt(key, lock)];
  expect(asked.map(({ kind }) => kind)).toEqual(['module', 'mix', 'mix']);
  for (const file of [first, second]) expectBytes(await age.decrypt(file, { passphrase: 'x' }), key);
  await age.encrypt(key, { passphrase: 'x', workFactor: 18 });
  expect(living.size).toBe(0);
});

test('end once a passphrase is given up, and let the next one in', async () => {
  useThreads(1);
  const controller = new AbortController();
  let stopped;
  onQuestion = (kind, worker) => {
    stopped ??= worker;
    if (kind === 'mix') controller.abort('enough');
  };
  const first = rejection(age.encrypt('hi', { passphrase: 'x', workFactor: 19, signal: controller.signal }));
  expectBytes(await age.decrypt(await age.encrypt(key, lock), { passphrase: 'x' }), key);
  expect([await first, living.has(stopped)]).toEqual(['enough', false]);
});

const DEATHS = {
  'with an error': (worker) => worker.dispatchEvent(new ErrorEvent('error', { cancelable: true })),
  'in silence': (worker) => worker.terminate(),
};

test.each(Object.keys(DEATHS))(
  'that die %s fail their streams after right bytes only, and later ones work',
  async (death) => {
    await warmUp();
    asked = [];
    onQuestion = (kind, worker, number) => kind === 'run' && number === 9 && DEATHS[death](worker);
    const [sealing, opening] = [new SealStream(aead, key), new OpenStream(aead, key)];
    const sealed = await attempt(sealing, [DATA]);
    expectError(sealed.error, 'INTERRUPTED');
    expectRefusal(() => open(aead, key, sealed.bytes), 'TRUNCATED');
    const start = (await attempt(new OpenStream(aead, key), [sealed.bytes])).bytes;
    expectBytes(start, DATA.subarray(0, start.length));

    onQuestion = undefined;
    await warmUp();
    asked = [];
    onQuestion = (kind, worker, number) => kind === 'run' && number === 9 && DEATHS['with an error'](worker);
    const opened = await attempt(opening, [seal(aead, key, DATA)]);
    expectError(opened.error, 'INTERRUPTED');
    expectBytes(opened.bytes, DATA.subarray(0, opened.bytes.length));
  },
);

test('that die in the middle of a passphrase leave it to the calling thread', async () => {
  const file = await age.encrypt(key, lock);
  onQuestion = (kind, worker) => kind === 'mix' && DEATHS['with an error'](worker);
  expectBytes(await age.decrypt(file, { passphrase: 'x' }), key);
  expect(count('mix')).toBe(2);
});

test('that cannot be sent a run leave it to the calling thread', async () => {
  await warmUp();
  const refusal = vi.spyOn(Worker.prototype, 'postMessage').mockImplementation(() => {
    throw new DOMException('no', 'DataCloneError');
  });
  expectBytes(open(aead, key, await through(new SealStream(aead, key), [DATA])), DATA);
  expect(refusal.mock.calls.map(([{ kind }]) => kind)).toContain('run');
  refusal.mockRestore();
});

const roundTrips = [
  async () => expectBytes(open(aead, key, await through(new SealStream(aead, key), [DATA])), DATA),
  async () => expectBytes(await age.decrypt(await age.encrypt(key, lock), { passphrase: 'x' }), key),
];

test('that die before their first answer change no byte, and are tried again by later calls', async () => {
  await noneAreLeft();
  onQuestion = (_, worker) => DEATHS['with an error'](worker);
  for (const roundTrip of roundTrips) await roundTrip();
  // One for the stream, and one for each passphrase.
  expect(asked.map(({ kind }) => kind)).toEqual(['module', 'module', 'module']);
  onQuestion = undefined;
  await warmUp();
  await age.encrypt(key, lock);
  expect(count('mix')).toBe(1);
});

// Last, since a page cannot take its policy back.
test('that a content security policy forbids change no byte, and are not tried again', async () => {
  await noneAreLeft();
  const policy = { httpEquiv: 'Content-Security-Policy', content: "worker-src 'none'" };
  document.head.append(Object.assign(document.createElement('meta'), policy));
  const violation = new Promise((resolve) => addEventListener('securitypolicyviolation', resolve));
  await Promise.all([roundTrips[0](), violation]);
  await noneAreLeft();
  for (const roundTrip of roundTrips) await roundTrip();
  expect(asked.map(({ kind }) => kind)).toEqual(['module']);
});
