// What the tests need from the machine. In a browser, host-in-browser.js forwards to these.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import { TOOLS } from '../../scripts/lib/toolchain.js';
import { MODEL_5G } from './5g-model.js';
import { NODE_CRYPTO, planChunks } from './node-crypto.js';

export { startUnrulyServer, stopUnrulyServer } from './unruly-server.js';

const { SNOWMELT_VECTORS, SNOWMELT_ORACLE, SNOWMELT_TEST_BACKENDS } = process.env;

const PYTHONPATH = ['argon2-cffi-25.1.0', 'cryptography-51.0.1', 'pyaegis-0.3.1']
  .map((name) => join(TOOLS, name))
  .join(delimiter);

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
  const [program, ...args] = name.startsWith('py') ? ['python3', 'test/native/oracle.py'] : [SNOWMELT_ORACLE];
  const env = { ...process.env, PYTHONPATH };
  const input = cases.map((words) => `${name} ${words.map((word) => word || '-').join(' ')}\n`).join('');
  return execFileSync(program, args, { input, env, encoding: 'latin1', maxBuffer: 1 << 28 })
    .split('\n')
    .slice(0, -1);
}

/** The outside AEAD that seals the chunks, and the length of its nonce. */
const CHUNKED_BY = {
  'ipsec.chunked': ['ipsec.snowVGcm', 16],
  'pyaegis.chunked128l': ['pyaegis.aegis128l', 16],
  'pyaegis.chunked256': ['pyaegis.aegis256', 32],
};

const fromHex = (args) => args.map((arg) => Buffer.from(arg, 'hex'));

/** Asks for the chunks of all the cases at once, since starting a program takes far longer than sealing. */
function askForChunks([aead, nonceLength], cases) {
  const plans = cases.map((args) => planChunks(nonceLength, ...fromHex(args)));
  const sealed = ask(
    aead,
    plans.flatMap(({ chunks }) => chunks.map((args) => args.map((arg) => arg.toString('hex')))),
  );
  return plans.map(({ header, chunks }) => header.toString('hex') + sealed.splice(0, chunks.length).join(''));
}

/** It is installed with the benchmark's peers. */
const noble = () => createRequire(new URL('../../bench/peers/', import.meta.url))('@noble/ciphers/aes.js');

const IN_PROCESS = {
  'noble.aesGcmSiv': (key, nonce, data, aad) => noble().gcmsiv(key, nonce, aad).encrypt(data),
  'noble.aesSiv': (key, data, ...aad) =>
    noble()
      .aessiv(key, ...aad)
      .encrypt(data),
  'noble.aesCmac': (key, data) => noble().cmac(data, key),
  'noble.aesKeyWrap': (key, data) => noble().aeskw(key).encrypt(data),
  'noble.aesKeyWrapPadded': (key, data) => noble().aeskwp(key).encrypt(data),
  ...NODE_CRYPTO,
  ...MODEL_5G,
};

/** Each case is a list of arguments in hex, and so is each answer. */
export async function callOracle(name, cases) {
  if (name in CHUNKED_BY) return askForChunks(CHUNKED_BY[name], cases);
  if (!(name in IN_PROCESS)) return ask(name, cases);
  return cases.map((args) => Buffer.from(IN_PROCESS[name](...fromHex(args))).toString('hex'));
}
