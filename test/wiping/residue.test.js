import { chacha20Poly1305 } from 'snowmelt/chacha';
import { expect, test, vi } from 'vitest';
import { Workspace } from '../../src/engine/workspace.js';
import { onEachBackend } from '../support/backends.js';
import { everyOperation } from '../support/operations.js';

/** The whole memory of each engine, and what it held when new. */
const memories = vi.hoisted(() => []);

vi.mock('../../src/engine/workspace.js', async (original) => ({
  ...(await original()),
  Workspace: class extends (await original()).Workspace {
    constructor(engine) {
      super(engine);
      const bytes = Buffer.from(engine.workspace.buffer);
      memories.push({ bytes, fresh: Buffer.from(bytes) });
    }
  },
}));

const isClean = () => memories.every(({ bytes, fresh }) => bytes.equals(fresh));
const sealSomething = (length) =>
  chacha20Poly1305.seal(new Uint8Array(32).fill(1), new Uint8Array(12), new Uint8Array(length));

onEachBackend('engine memory', () => {
  test('is, after every call, byte for byte what it was when new', () => {
    let calls = 0;
    for (const _ of everyOperation()) expect(isClean(), `after call ${++calls}`).toBe(true);
    for (const length of [16_383, 16_384, 50_000]) {
      sealSomething(length);
      expect(isClean()).toBe(true);
    }
    expect(calls).toBeGreaterThan(100);
  });

  test('would show a missing wipe', () => {
    const wipe = vi.spyOn(Object.getPrototypeOf(Workspace).prototype, 'wipe').mockImplementation(() => {});
    sealSomething(9);
    wipe.mockRestore();
    expect(isClean()).toBe(false);
    sealSomething(9);
    expect(isClean()).toBe(true);
  });
});
