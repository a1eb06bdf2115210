// Runs a suite with no threads on every backend, and then in each other place where runs can be converted.
import { threads, useBackend, useThreads } from 'snowmelt';
import { afterAll, afterEach, beforeEach, describe, expect } from 'vitest';
import { HAS_WEB_WORKERS } from '#platform';
import { currentBackend } from '../../src/engine/backends.js';
import { tuning } from '../../src/engine/threads/tuning.js';
import { RunQueue } from '../../src/streams/run-queue.js';
import { BACKENDS, onEachBackend } from './backends.js';
import { seeded } from './bytes.js';
import { pause } from './streams.js';

const [USUAL_TUNING, USUAL_THREADS] = [structuredClone(tuning), threads()];
const { add } = RunQueue.prototype;

/** Every chunk that can go to a thread does, in small runs. */
export function sendEverything() {
  const sizes = { minRunBytes: 1, fullRunBytes: 32 * 1024 };
  Object.assign(tuning, {
    bytesBeforeThreads: 0,
    minSentMixingBytes: 0,
    native: sizes,
    worker: sizes,
    webCrypto: sizes,
    file: { readBytes: 40_000, pieceBytes: 32 * 1024, piecesInRun: 2 },
  });
}

export function restoreThreads() {
  Object.assign(tuning, USUAL_TUNING);
  useThreads(USUAL_THREADS);
  RunQueue.prototype.add = add;
}

/** As if nobody had asked for a backend by name, which no call of the API can bring back. */
export function useUnnamedWasm() {
  useBackend('wasm');
  currentBackend().isNamed = false;
}

/** Holds some results back until the next run's has come. `seen` counts those that another place converted, and those that overtook an earlier one. */
export function shuffleRuns(seen = { sent: 0, overtaking: 0 }, random = seeded(9)) {
  const latest = new WeakMap();
  RunQueue.prototype.add = function (run, ...handlers) {
    const [earlier, own, isHeld] = [latest.get(this), { isBack: false }, random.below(3) === 0];
    latest.set(this, own);
    const held = run.then(async (result) => {
      if (isHeld) await (own.next ?? pause());
      own.isBack = true;
      if (result?.isGood) seen.sent++;
      if (earlier?.isBack === false) seen.overtaking++;
      return result;
    });
    if (earlier) earlier.next = held.catch(() => {});
    add.call(this, held, ...handlers);
  };
  return seen;
}

const [BEST] = BACKENDS;
const hasRuns = (name) => !/^(CipherStream|secretstream)/.test(name);

/** `fits` picks, by its name, the streams that the place makes a difference to. */
export const PLACES = [
  ...(['wasm', 'js'].includes(BEST) ? [] : [{ name: 'native threads', use: () => useBackend(BEST), fits: hasRuns }]),
  ...(HAS_WEB_WORKERS ? [{ name: 'Web Workers', use: () => useBackend('wasm'), fits: hasRuns }] : []),
  ...(BACKENDS.includes('wasm')
    ? [{ name: 'WebCrypto', use: useUnnamedWasm, fits: (name) => /AES_\d+_GCM/.test(name) }]
    : []),
];

export const OWN_THREADS = PLACES.filter(({ name }) => name !== 'WebCrypto');

/** `defineTests` gets a filter for table rows that have a `name` or `label`. */
export function inEachPlace(title, defineTests, places = PLACES) {
  onEachBackend(title, () => {
    beforeEach(() => useThreads(0));
    afterEach(restoreThreads);
    defineTests(() => true);
  });
  describe.each(places)(`${title}, out of order, with $name`, ({ use, fits }) => {
    const seen = { sent: 0, overtaking: 0 };
    beforeEach(() => {
      use();
      useThreads(3);
      sendEverything();
      shuffleRuns(seen);
    });
    afterEach(restoreThreads);
    afterAll(() => expect(Math.min(seen.sent, seen.overtaking), JSON.stringify(seen)).toBeGreaterThan(0));
    defineTests(({ name, label }) => fits(label ?? name));
  });
}
