// What the tests need from the machine. In a browser, host-in-browser.js forwards to these.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { TOOLS } from '../../scripts/lib/toolchain.js';
import { chunked, NODE_CRYPTO } from './node-crypto.js';

export { startUnrulyServer, stopUnrulyServer } from './unruly-server.js';

const { SNOWMELT_VECTORS, SNOWMELT_ORACLE, SNOWMELT_TEST_BACKENDS } = process.env;

export async function settings() {
  return {
    hasVectors: Boolean(SNOWMELT_VECTORS) && SNOWMELT_VECTORS !== 'none',
    hasOracle: Boolean(SNOWMELT_ORACLE),
    requiredBackends: SNOWMELT_TEST_BACKENDS?.split(','),
  };
}

export async function readVectorFile(path, encoding = 'utf8') {
  return readFileSync(join(SNOWMELT_VECTORS, path), encoding);
}

export async function listVectorFolder(path) {
  return readdirSync(join(SNOWMELT_VECTORS, path));
}

export async function readFixture(name, encoding) {
  return readFileSync(new URL(`../fixtures/${name}`, import.meta.url), encoding);
}

function ask(name, cases) {
  const [program, ...args] = name.startsWith('pyca.') ? ['python3', 'test/native/pyca.py'] : [SNOWMELT_ORACLE];
  const env = { ...process.env, PYTHONPATH: join(TOOLS, 'cryptography-51.0.1') };
  const input = cases.map((words) => `${name} ${words.map((word) => word || '-').join(' ')}\n`).join('');
  return execFileSync(program, args, { input, env, encoding: 'latin1', maxBuffer: 1 << 28 })
    .split('\n')
    .slice(0, -1);
}

const snowVGcm = (...args) => Buffer.from(ask('ipsec.snowVGcm', [args.map((arg) => arg.toString('hex'))])[0], 'hex');

const IN_PROCESS = { ...NODE_CRYPTO, 'ipsec.chunked': (...args) => chunked(snowVGcm, 16, ...args) };

/** Each case is a list of arguments in hex, and so is each answer. */
export async function callOracle(name, cases) {
  if (!(name in IN_PROCESS)) return ask(name, cases);
  return cases.map((args) => IN_PROCESS[name](...args.map((arg) => Buffer.from(arg, 'hex'))).toString('hex'));
}
