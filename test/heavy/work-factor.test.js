import { execFileSync } from 'node:child_process';
import { decrypt, encrypt } from 'snowmelt/age';
import { expect } from 'vitest';
import { goAgeEnvironment } from '../../scripts/lib/toolchain.js';
import { onEachEngine } from '../support/backends.js';
import { utf8 } from '../support/bytes.js';
import { once, oracleTest } from '../support/outside.js';

const env = { ...goAgeEnvironment(), AGE_PASSPHRASE: 'x', AGE_PASSPHRASE_WORK_FACTOR: '22' };
const go = (flag, input) => execFileSync('age', [flag, '-j', 'batchpass'], { input, env });
const fromGo = once(() => go('-e', 'hi'));

onEachEngine('the work factor 22', () => {
  oracleTest('go')('goes both ways with Go', async () => {
    expect(await decrypt(fromGo(), { passphrase: 'x', maxWorkFactor: 22 })).toEqual(utf8('hi'));
    expect(`${go('-d', await encrypt('hi', { passphrase: 'x', workFactor: 22 }))}`).toBe('hi');
  });
});
