// Runs a suite with no threads on every backend, and then on each other executor.
import { threads, useBackend, useThreads } from 'snowmelt';
import { afterAll, afterEach, beforeEach, describe, expect } from 'vitest';
import { HAS_WEB_WORKERS } from '#platform';
import { currentBackend } from '../../src/engine/backends.js';
import { ChunkKey } from '../../src/engine/chunk-key.js';
import { INLINE } from '../../src/engine/threads/executor.js';
import { tuning } from '../../src/engine/threads/tuning.js';
import { BACKENDS, onEachBackend } from './backends.js';
import { seeded } from './bytes.js';
import { pause } from './streams.js';

const [USUAL_TUNING, USUAL_THREADS] = [structuredClone(tuning), threads()];
const { executorFor } = ChunkKey.prototype;

/** Every chunk that can go to a thread does, in small runs. */
export function sendEverything() {
  Object.assign(tuning, {
    bytesBeforeThreads: 0,
    // Streams that earlier tests left unread hold their share until they are collected.
    budgetBytes: Number.POSITIVE_INFINITY,
    minSentMixingBytes: 0,
    runBytes: { native: 32 * 1024, worker: 32 * 1024, webCrypto: 32 * 1024 },
    file: { readBytes: 40_000, pieceBytes: 32 * 1024, piecesInRun: 2 },
  });
}

export function restoreThreads() {
  Object.assign(tuning, USUAL_TUNING);
  useThreads(USUAL_THREADS);
  ChunkKey.prototype.executorFor = executorFor;
}

/** As if nobody had asked for a backend by name, which no call of the API can bring back. */
export function useUnnamedWasm() {
  useBackend('wasm');
  currentBackend().isNamed = false;
}

/** Holds some results back until the next run's has come. `seen` counts those that an executor converted, and those that overtook an earlier one. */
export function shuffleRuns(seen = { sent: 0, overtaking: 0 }, random = seeded(9)) {
  ChunkKey.prototype.executorFor = function (...args) {
    const executor = executorFor.apply(this, args);
    let latest;
    function run(...job) {
      const started = executor.run(...job);
      if (started === undefined) return undefined;
      const [earlier, own, isHeld] = [latest, { isBack: false }, random.below(3) === 0];
      latest = own;
      const held = started.then(async (result) => {
        if (isHeld) await (own.next ?? pause());
        own.isBack = true;
        if (result.outputs) seen.sent++;
        if (earlier?.isBack === false) seen.overtaking++;
        return result;
      });
      if (earlier) earlier.next = held.catch(() => {});
      return held;
    }
    return executor === INLINE ? executor : { ...executor, run };
  };
  return seen;
}

const [BEST] = BACKENDS;
const hasRuns = (name) => !/^(CipherStream|secretstream)/.test(name);

/** `fits` picks, by its name, the streams that the executor makes a difference to. */
export const EXECUTORS = [
  ...(['wasm', 'js'].includes(BEST) ? [] : [{ name: 'native threads', use: () => useBackend(BEST), fits: hasRuns }]),
  ...(HAS_WEB_WORKERS ? [{ name: 'Web Workers', use: () => useBackend('wasm'), fits: hasRuns }] : []),
  ...(BACKENDS.includes('wasm')
    ? [{ name: 'WebCrypto', use: useUnnamedWasm, fits: (name) => /AES_\d+_GCM/.test(name) }]
    : []),
];

export const OWN_THREADS = EXECUTORS.filter(({ name }) => name !== 'WebCrypto');

/** `defineTests` gets a filter for table rows that have a `name` or `label`. */
export function onEachExecutor(title, defineTests, executors = EXECUTORS) {
  onEachBackend(title, () => {
    beforeEach(() => useThreads(0));
    afterEach(restoreThreads);
    defineTests(() => true);
  });
  describe.each(executors)(`${title}, out of order, with $name`, ({ use, fits }) => {
    const seen = { sent: 0, overtaking: 0 };
    beforeEach(() => {
      use();
      useThreads(4);
      sendEverything();
      shuffleRuns(seen);
    });
    afterEach(restoreThreads);
    afterAll(() => expect(Math.min(seen.sent, seen.overtaking), JSON.stringify(seen)).toBeGreaterThan(0));
    defineTests(({ name, label }) => fits(label ?? name));
  });
}
