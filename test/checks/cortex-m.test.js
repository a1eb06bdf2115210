import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect } from 'vitest';
import { CORTEX_CPUS, cortexFirmware } from '../../scripts/lib/cortex-m.js';
import { run } from '../../scripts/lib/shell.js';
import * as layout from '../../src/generated/layout.js';
import { concat, hex, toHex } from '../support/bytes.js';
import { estreamCases } from '../support/estream.js';
import { scratchFolder } from '../support/install.js';
import { vectorJson, vectorTest } from '../support/outside.js';

const BOARDS = { 'cortex-m3': 'mps2-an385', 'cortex-m4': 'mps2-an386' };
const folder = scratchFolder();

function request({ key, nonce, length, block }) {
  const bytes = new Uint8Array(layout.REQUEST_BYTES);
  Object.assign(new Uint32Array(bytes.buffer), {
    [layout.STEPS]: layout.STEP_SET_KEY | layout.STEP_START | layout.STEP_ENCRYPT | (block ? layout.STEP_SEEK : 0),
    [layout.IN_LENGTH]: length,
    [layout.VARIANT]: 20,
    [layout.KEY_LENGTH]: key.length,
    [layout.NONCE_LENGTH]: nonce.length,
    [layout.SEEK_BLOCK]: block,
  });
  bytes.set(key, layout.KEY_AT);
  bytes.set(nonce, layout.NONCE_AT);
  return bytes;
}

async function keystreams(cpu, cipher, cases) {
  const [input, output] = [join(folder, 'requests'), join(folder, 'keystreams')];
  writeFileSync(input, concat(new Uint8Array(Uint32Array.of(cases.length, 0).buffer), cases.map(request)));
  await run([
    ...`qemu-system-arm -M ${BOARDS[cpu]} -display none -nic none -semihosting-config enable=on,chardev=out`.split(' '),
    ...['-chardev', `file,id=out,path=${output}`, '-device', `loader,file=${input},addr=0x200000,force-raw=on`],
    ...['-kernel', await cortexFirmware(cpu, cipher)],
  ]);
  return readFileSync(output, 'latin1').trim().split('\n');
}

describe.each(CORTEX_CPUS)('on %s', (cpu) => {
  vectorTest("ChaCha20 passes RFC 8439's blocks and encryptions", async () => {
    const { block, encrypt } = await vectorJson('chacha20/rfc8439.json');
    const cases = [...block, ...encrypt].map(({ key, nonce, counter, keystream, plaintext, ciphertext }) => {
      const message = hex(plaintext ?? '');
      const expected = hex(ciphertext ?? keystream).map((byte, i) => byte ^ (message[i] ?? 0));
      return { key: hex(key), nonce: hex(nonce), block: counter, length: expected.length, expected };
    });
    expect(cases).toHaveLength(10);
    expect(await keystreams(cpu, 'chacha', cases)).toEqual(cases.map(({ expected }) => toHex(expected)));
  });

  vectorTest('SOSEMANUK passes the first 512 bytes of each eSTREAM vector', async () => {
    const cases = await estreamCases('sosemanuk/sosemanuk_test_vec.txt');
    const results = await keystreams(
      cpu,
      'sosemanuk',
      cases.map((entry) => ({ ...entry, length: 512 })),
    );
    expect(results).toHaveLength(2224);
    for (const [i, { windows }] of cases.entries()) {
      for (const { start, bytes } of windows.filter(({ start }) => start < 512)) {
        expect(results[i].slice(2 * start, 2 * start + 128)).toBe(toHex(bytes));
      }
    }
  });
});
