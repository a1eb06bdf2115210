import { closeSync, constants as flags, openSync } from 'node:fs';
import { constants, tmpdir } from 'node:os';
import { describe, expect, test } from 'vitest';
import { loadAddon } from '#platform';
import { backendsByCpuInfo } from '../../scripts/lib/cpu.js';
import { ALGORITHMS } from '../../scripts/lib/exports.js';
import { chacha } from '../../src/generated/chacha.js';
import { chachaPoly1305 } from '../../src/generated/chacha_poly1305.js';
import * as layout from '../../src/generated/layout.js';
import { concat } from '../support/bytes.js';

const addon = loadAddon();

describe.runIf(typeof addon !== 'string' || process.env.SNOWMELT_STRICT)('the addon, called directly', () => {
  function request(fields) {
    const words = new Uint32Array(addon.workspace.buffer, addon.workspace.byteOffset, layout.STATE_AT / 4).fill(0);
    for (const [name, value] of Object.entries({ ALGORITHM: chachaPoly1305.id, TAG_LENGTH: 16, ...fields }))
      words[layout[name]] = value;
  }

  test.runIf(process.platform === 'linux')('detects what the kernel says that this CPU has', () => {
    expect(Object.keys(addon.backends)).toEqual(backendsByCpuInfo());
  });

  test.runIf(process.platform === 'linux')('names only a file that has no name, and only with paths that end', () => {
    const named = openSync(import.meta.filename);
    const [path, endless] = [Buffer.from(`${tmpdir()}/snowmelt-never\0`), Buffer.from('a')];
    expect([named, -1, 'text', undefined].map((descriptor) => addon.canNameFile(descriptor))).toEqual([0, 0, 0, 0]);
    expect(addon.nameFile(named, path, path)).toBe(-constants.errno.EINVAL);
    const unnamed = openSync(tmpdir(), 0o20000000 | flags.O_DIRECTORY | flags.O_WRONLY);
    expect(addon.canNameFile(unnamed)).toBe(1);
    for (const paths of [[endless, path], [path, endless], [new Uint8Array(0), path], ['text', path], []])
      expect(addon.nameFile(unnamed, ...paths)).toBe(-constants.errno.EINVAL);
    for (const descriptor of [named, unnamed]) closeSync(descriptor);
  });

  test('has a workspace of the size that TypeScript expects', () => {
    expect(addon.workspace.length).toBe(layout.WORKSPACE_BYTES);
  });

  const SEAL = layout.STEP_START | layout.STEP_ENCRYPT | layout.STEP_TAG;
  const RUN = {
    STEPS: layout.STEP_EACH_CHUNK | SEAL,
    NONCE_LENGTH: 12,
    CHUNK_BYTES: 10,
    IN_LENGTH: 25,
    OUT_LENGTH: 73,
  };
  const bytes = (length) => new Uint8Array(length);

  test('refuses a request that is wiped, half written or made up, and more than the window holds', () => {
    for (const fields of [
      { ALGORITHM: 0 },
      { ALGORITHM: 0, STEPS: SEAL, OUT_LENGTH: 16 },
      { ALGORITHM: 999 },
      {},
      { STEPS: layout.STEP_SQUEEZE },
      { STEPS: layout.STEP_PERFORM },
      { STEPS: SEAL },
      ...[0, 3, 33].map((TAG_LENGTH) => ({ STEPS: SEAL, TAG_LENGTH, OUT_LENGTH: TAG_LENGTH })),
      { STEPS: SEAL, IN_LENGTH: 100, OUT_LENGTH: 16 },
      { STEPS: SEAL, OUT_LENGTH: 116 },
      { STEPS: SEAL, IN_LENGTH: layout.WINDOW_BYTES - 15, OUT_LENGTH: layout.WINDOW_BYTES + 1 },
      { STEPS: SEAL, IN_LENGTH: 2 ** 32 - 8, OUT_LENGTH: 8 },
    ]) {
      request(fields);
      expect(addon.run(), JSON.stringify(fields)).toBe(layout.STATUS_REFUSED);
    }
  });

  test('refuses a run whose chunks do not add up, or whose nonce has no room for an index', () => {
    request(RUN);
    expect(addon.runOn(bytes(25), bytes(73))).toBe(layout.STATUS_DONE);
    for (const fields of [
      { OUT_LENGTH: 72 },
      { OUT_LENGTH: 74 },
      { CHUNK_BYTES: 0 },
      { NONCE_LENGTH: 8 },
      { NONCE_LENGTH: 129 },
      { ALGORITHM: chacha.id },
      { STEPS: layout.STEP_EACH_CHUNK | layout.STEP_START | layout.STEP_DECRYPT | layout.STEP_VERIFY },
    ]) {
      request({ ...RUN, ...fields });
      expect(addon.runOn(bytes(25), bytes(99)), JSON.stringify(fields)).toBe(layout.STATUS_REFUSED);
    }
  });

  test.each(ALGORITHMS.filter(({ name }) => /_(packets|batch)$/.test(name)))(
    'refuses a batch of $name whose records leave their memory, or touch each other or the table',
    ({ id }) => {
      function statusOf(entries, fields, isApart = false) {
        const memory = concat(bytes(2048), new Uint8Array(Uint32Array.from(entries.flat()).buffer));
        const lengths = { IN_LENGTH: memory.length, OUT_LENGTH: memory.length, ENTRY_COUNT: entries.length };
        request({ ALGORITHM: id, STEPS: layout.STEP_EACH_ENTRY, VARIANT: 136, ...lengths, ...fields });
        return addon.runOn(memory, isApart ? memory.slice() : memory);
      }
      const first = [256, 300, 32, 0];
      const good = [first, [1280, 300, 32, 0]];
      expect(statusOf(good)).toBe(layout.STATUS_DONE);
      for (const status of [
        ...[
          [600, 300, 32, 0],
          [1280, 767, 32, 0],
          [1280, 2 ** 32 - 1, 32, 0],
          [1280, 300, 2 ** 32 - 1, 0],
          [2 ** 32 - 64, 300, 32, 0],
        ].map((second) => statusOf([first, second])),
        statusOf([[64, 0, 0, 0]]),
        statusOf(good, { ENTRY_COUNT: 2 ** 28 }),
        statusOf(good, { OUT_LENGTH: 16 }),
        statusOf(good, { STEPS: layout.STEP_EACH_ENTRY | layout.STEP_TAG }),
        statusOf(good, {}, true),
      ]) {
        expect(status).toBe(layout.STATUS_REFUSED);
      }
    },
  );

  test('checks the type and length of both arrays itself', () => {
    request({ STEPS: SEAL, IN_LENGTH: 100, OUT_LENGTH: 116 });
    expect(addon.runOn(bytes(100), bytes(116))).toBe(layout.STATUS_DONE);
    for (const args of [
      [bytes(99), bytes(116)],
      [bytes(100), bytes(115)],
      [new Uint16Array(100), bytes(116)],
      ['text', bytes(116)],
      [],
    ]) {
      expect(addon.runOn(...args)).toBe(layout.STATUS_REFUSED);
    }
    request({ STEPS: layout.STEP_START | layout.STEP_DECRYPT | layout.STEP_VERIFY, IN_LENGTH: 116, OUT_LENGTH: 100 });
    expect(addon.runOn(bytes(115), bytes(100))).toBe(layout.STATUS_REFUSED);
  });

  test('checks them on its threads too', async () => {
    let report;
    const send = addon.openThreads((_, status) => report(status));
    const statusOf = (...arrays) =>
      new Promise((resolve) => {
        report = resolve;
        request(RUN);
        if (send(...arrays, 1) === undefined) resolve('not taken');
      });
    expect(await statusOf(bytes(25), bytes(73))).toBe(layout.STATUS_DONE);
    expect(await statusOf(bytes(24), bytes(73))).toBe(layout.STATUS_REFUSED);
    expect(await statusOf(bytes(25), bytes(72))).toBe(layout.STATUS_REFUSED);
    expect(await statusOf(new Uint16Array(25), bytes(73))).toBe('not taken');
  });
});
