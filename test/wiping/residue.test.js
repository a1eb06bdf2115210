import { chacha20, chacha20Poly1305 } from 'snowmelt/chacha';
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

  test('is clean when a call begins, although the one before was cut off before its wipe', () => {
    vi.spyOn(Object.getPrototypeOf(Workspace).prototype, 'wipe').mockImplementationOnce(() => {
      throw new RangeError('cut off');
    });
    expect(() => sealSomething(500)).toThrow('cut off');
    const seen = vi.spyOn(Object.getPrototypeOf(Workspace).prototype, 'begin').mockImplementationOnce(() => {
      throw isClean();
    });
    expect(() => sealSomething(1)).toThrow();
    expect(seen.mock.results[0].value).toBe(true);
    vi.restoreAllMocks();
  });

  test('of a keystream whose update was cut off is not used again', () => {
    const keystream = chacha20.create(new Uint8Array(32), new Uint8Array(12));
    vi.spyOn(Object.getPrototypeOf(Workspace).prototype, 'wipe').mockImplementationOnce(() => {
      throw new RangeError('cut off');
    });
    expect(() => keystream.update(new Uint8Array(1))).toThrow('cut off');
    vi.restoreAllMocks();
    expect(() => keystream.update(new Uint8Array(1))).toThrow(/destroyed/);
    chacha20.create(new Uint8Array(32), new Uint8Array(12));
    expect(isClean()).toBe(true);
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
