import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { serve } from '../../src/engine/threads/worker-main.js';
import { scryptFill, scryptMix } from '../../src/generated/scrypt.js';
import { seeded } from '../support/bytes.js';

test('a worker that is told to give a passphrase up wipes its blocks before it answers', async () => {
  const scope = { postMessage: vi.fn() };
  const blocks = seeded(1).bytes(1024);
  serve(scope);
  for (const data of [
    { kind: 'module', family: 0, module: new WebAssembly.Module(readFileSync('wasm/scrypt.wasm')) },
    { kind: 'mix', family: 0, mixing: { loops: [scryptFill.id, scryptMix.id], log2N: 10, r: 8, blocks } },
    null,
  ]) {
    scope.onmessage({ data });
  }
  await vi.waitFor(() => expect(scope.postMessage).toHaveBeenCalledTimes(2));
  expect(scope.postMessage).toHaveBeenLastCalledWith({}, []);
  expect(blocks).toEqual(new Uint8Array(1024));
});
