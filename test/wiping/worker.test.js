import { readFileSync } from 'node:fs';
import { seal, useBackend } from 'snowmelt';
import { chacha20Poly1305 } from 'snowmelt/chacha';
import { expect, test, vi } from 'vitest';
import { serve } from '../../src/engine/threads/worker-main.js';
import { InputKey } from '../../src/formats/chunked/format.js';
import { scryptPlan } from '../../src/hashes/scrypt.js';
import { watchArrays } from '../support/array-watch.js';
import { seeded, withBitFlipped } from '../support/bytes.js';
import { until } from '../support/events.js';

/** Without the heartbeats, which a slow machine sends too. */
const answersOf = ({ postMessage }) => postMessage.mock.calls.filter(([message]) => typeof message !== 'number');

test('a worker that is told to give a passphrase up wipes its blocks before it answers', async () => {
  const scope = { postMessage: vi.fn() };
  const blocks = seeded(1).bytes(1024);
  serve(scope);
  for (const data of [
    { kind: 'module', family: 0, module: new WebAssembly.Module(readFileSync('wasm/scrypt.wasm')) },
    { kind: 'mix', family: 0, mixing: { ...scryptPlan({ log2N: 10, r: 8 }), parts: blocks } },
    null,
  ]) {
    scope.onmessage({ data });
  }
  await until(() => answersOf(scope).length === 2);
  expect(scope.postMessage).toHaveBeenLastCalledWith({}, []);
  expect(blocks).toEqual(new Uint8Array(1024));
});

test('a worker that meets a forgery wipes the chunks that it had opened before it', async () => {
  useBackend('wasm');
  const [key, data] = [seeded(1).bytes(32), seeded(2).bytes(2 * 16384)];
  const file = seal(chacha20Poly1305, key, data);
  const { runKey } = new InputKey(chacha20Poly1305, key).start('open', file.subarray(0, 56)).codec.key;
  const input = withBitFlipped(file.subarray(56, 56 + 2 * 16400), 8 * 20_000);
  const scope = { postMessage: vi.fn() };
  serve(scope);
  const { holds } = await watchArrays(1, async () => {
    scope.onmessage({
      data: { kind: 'module', family: 0, module: new WebAssembly.Module(readFileSync('wasm/chacha_poly1305.wasm')) },
    });
    scope.onmessage({ data: { kind: 'run', family: 0, key: runKey, run: { index: 0, input, endsStream: false } } });
    await until(() => answersOf(scope).length === 2);
  });
  expect([scope.postMessage.mock.lastCall[0].input, holds(data.subarray(0, 32))]).toEqual([input, false]);
});
