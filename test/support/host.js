// What the tests need from the machine. In a browser, host-in-browser.js forwards to these.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { NODE_CRYPTO } from './node-crypto.js';

const { SNOWMELT_VECTORS, SNOWMELT_ORACLE, SNOWMELT_TEST_BACKENDS } = process.env;

export async function settings() {
  return {
    hasVectors: Boolean(SNOWMELT_VECTORS),
    hasOracle: Boolean(SNOWMELT_ORACLE),
    requiredBackends: SNOWMELT_TEST_BACKENDS?.split(','),
  };
}

export async function readVectorFile(path, encoding = 'utf8') {
  return readFileSync(join(SNOWMELT_VECTORS, path), encoding);
}

export async function readFixture(name, encoding) {
  return readFileSync(new URL(`../fixtures/${name}`, import.meta.url), encoding);
}

/** Each case is a list of arguments in hex, and so is each answer. */
export async function callOracle(name, cases) {
  if (name in NODE_CRYPTO) {
    return cases.map((args) => NODE_CRYPTO[name](...args.map((arg) => Buffer.from(arg, 'hex'))).toString('hex'));
  }
  const input = cases.map((args) => `${name} ${args.map((arg) => arg || '-').join(' ')}\n`).join('');
  return execFileSync(SNOWMELT_ORACLE, { input, encoding: 'latin1', maxBuffer: 1 << 28 })
    .split('\n')
    .slice(0, -1);
}
