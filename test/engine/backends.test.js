import { backend, backends, OpenStream, seal, useBackend } from 'snowmelt';
import { chacha20, chacha20Poly1305 } from 'snowmelt/chacha';
import { expect, test, vi } from 'vitest';
import { currentBackend } from '../../src/engine/backends.js';
import { Door } from '../../src/engine/door.js';
import { chacha } from '../../src/generated/chacha.js';
import { chachaPoly1305 } from '../../src/generated/chacha_poly1305.js';
import { expectRefusal } from '../support/expect.js';
import { through } from '../support/streams.js';

const ALL = ['avx512', 'avx2', 'neon', 'portable', 'wasm'];

test('lists backends best first, and starts on the best', () => {
  expect(backends()).toEqual(ALL.filter((name) => backends().includes(name)));
  expect(backends()).toContain('wasm');
  expect(backend()).toBe(globalThis.process?.env.SNOWMELT_BACKEND || backends()[0]);
});

test('refuses a backend that cannot run or does not exist, and stays as it was', () => {
  const before = backend();
  for (const name of ALL.filter((name) => !backends().includes(name))) {
    expectRefusal(() => useBackend(name), 'UNSUPPORTED', /cannot run: .*Backends that can: .*wasm/);
  }
  for (const name of ['AVX2', '', undefined, 2]) expectRefusal(() => useBackend(name), 'INVALID_ARGUMENT', /one of/);
  expect(backend()).toBe(before);
});

test('keeps an object on the backend that it was made with', async () => {
  const [key, nonce] = [new Uint8Array(32), new Uint8Array(12)];
  useBackend('wasm');
  const doors = [chacha, chachaPoly1305].map(({ family }) => currentBackend().doorTo(family));
  const sealed = seal(chacha20Poly1305, key, key);
  const [keystream, keyed, stream] = [
    chacha20.create(key, nonce),
    chacha20Poly1305.withKey(key),
    new OpenStream(chacha20Poly1305, key),
  ];
  useBackend(backends()[0]);

  const uses = vi.spyOn(Door.prototype, 'call');
  keystream.update(key);
  keyed.seal(nonce, key);
  await through(stream, [sealed]);
  expect(uses.mock.contexts.filter((door) => doors.includes(door))).toHaveLength(4);
  expect(uses.mock.contexts.filter((door) => door.engine.addon)).toEqual([]);
});
