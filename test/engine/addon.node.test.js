import { describe, expect, test } from 'vitest';
import { loadAddon } from '#platform';
import { backendsByCpuInfo } from '../../scripts/lib/cpu.js';
import * as layout from '../../src/engine/layout.js';
import { chachaPoly1305 } from '../../src/generated/chacha.js';

const addon = loadAddon();

describe.runIf(typeof addon !== 'string' || process.env.SNOWMELT_STRICT)('the addon, called directly', () => {
  function request(fields) {
    const words = new Uint32Array(addon.workspace.buffer, addon.workspace.byteOffset, 16).fill(0);
    for (const [name, value] of Object.entries({ ALGORITHM: chachaPoly1305.id, ...fields }))
      words[layout[name]] = value;
  }

  test.runIf(process.platform === 'linux')('detects what the kernel says that this CPU has', () => {
    expect(Object.keys(addon.backends)).toEqual(backendsByCpuInfo());
  });

  test('has a workspace of the size that TypeScript expects', () => {
    expect(addon.workspace.length).toBe(Math.ceil(layout.WORKSPACE_BYTES / 64) * 64);
  });

  test('refuses an unknown algorithm, a step that it lacks, and more than the window holds', () => {
    for (const fields of [
      { ALGORITHM: 999 },
      { STEPS: layout.SQUEEZE },
      { STEPS: layout.ENCRYPT | layout.TAG, LENGTH: layout.WINDOW_BYTES + 1 },
      { STEPS: layout.ENCRYPT | layout.TAG, LENGTH: 2 ** 32 - 8 },
    ]) {
      request(fields);
      expect(() => addon.run()).toThrow(RangeError);
    }
  });

  test('checks the type and length of both arrays itself', () => {
    const bytes = (length) => new Uint8Array(length);
    request({ STEPS: layout.START | layout.ENCRYPT | layout.TAG, LENGTH: 100 });
    expect(addon.runOn(bytes(100), bytes(116))).toBe(1);
    for (const args of [
      [bytes(99), bytes(116)],
      [bytes(100), bytes(115)],
      [new Uint16Array(100), bytes(116)],
      ['text', bytes(116)],
      [],
    ]) {
      expect(() => addon.runOn(...args)).toThrow(RangeError);
    }
    request({ STEPS: layout.START | layout.DECRYPT | layout.VERIFY, LENGTH: 100 });
    expect(() => addon.runOn(bytes(115), bytes(100))).toThrow(RangeError);
  });
});
