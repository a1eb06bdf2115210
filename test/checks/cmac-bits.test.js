// CMAC's core takes a length in bits, which no export passes to it. 3GPP's integrity algorithm 2 has vectors for that.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect } from 'vitest';
import { C_FLAGS, hostCompiler } from '../../scripts/lib/native.js';
import { run } from '../../scripts/lib/shell.js';
import { scratchFolder } from '../support/install.js';
import { vectorJson, vectorTest } from '../support/outside.js';

const program = join(scratchFolder(), 'cmac-bits');

vectorTest("CMAC's core passes TS 33.401's vectors, whatever the spare bits of the last byte", async () => {
  const sources = ['core/cbc_mac', 'core/aes_key', 'portable/aes'].map((name) => `native/${name}.c`);
  await run([...hostCompiler(), ...C_FLAGS, '-O1', ...sources, 'test/native/cmac_bits.c', '-o', program]);
  const cases = await vectorJson('nea2-nia2/nia2.json');
  expect([cases.length, cases.some(({ bits }) => bits % 8 > 0)]).toEqual([9, true]);
  for (const { key, count, bearer, direction, bits, message, mac } of cases) {
    const head = Buffer.alloc(8);
    head.writeUInt32BE(count);
    head[4] = (bearer << 3) | (direction << 2);
    const input = Buffer.concat([Buffer.from(key, 'hex'), head, Buffer.from(message, 'hex'), Buffer.alloc(1)]);
    for (const spare of [0, 255]) {
      input[24 + (bits >> 3)] |= spare >> (bits % 8);
      expect(execFileSync(program, [`${64 + bits}`], { input, encoding: 'latin1' }).slice(0, 8)).toBe(mac);
    }
  }
});
