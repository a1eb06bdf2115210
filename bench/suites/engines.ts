// Each kernel on wasm and on the js fallback, to show one that is slow in a single engine.
import 'snowmelt/fallback';
import { type Aead, backends, type StreamCipher, useBackend } from 'snowmelt';
import { aegis128L, aegis256 } from 'snowmelt/aegis';
import { aesCbc, aesCtr, aesGcm } from 'snowmelt/aes';
import { chacha20, chacha20Poly1305, poly1305 } from 'snowmelt/chacha';
import { salsa20 } from 'snowmelt/salsa';
import { sha3_256 } from 'snowmelt/sha3';
import { snowV, snowVGcm } from 'snowmelt/snow-v';
import { sosemanuk } from 'snowmelt/sosemanuk';
import { sameBytes } from '../measure.js';
import { type Contender, KiB, on, patternBytes, type Suite, timed } from '../work.js';

type Call = (data: Uint8Array) => Uint8Array;

const SIZE = 256 * KiB;
const [key, out] = [patternBytes(32, 2), new Uint8Array(SIZE + 16)];

function callOf(cipher: Aead | StreamCipher): [string, Call] {
  const [convert, nonce] = ['seal' in cipher ? cipher.seal : cipher.xor, patternBytes(cipher.nonceLength, 3)];
  const ownKey = key.subarray(0, cipher.keyLengths.at(-1));
  return [cipher.name, (data) => convert(ownKey, nonce, data, { out })];
}

const CALLS: [string, Call][] = [
  ...[chacha20, chacha20Poly1305, salsa20, sosemanuk, snowV, snowVGcm, aesCtr, aesGcm, aegis128L, aegis256].map(callOf),
  ['aesCbc.encrypt', (data) => aesCbc.encrypt(key, key.subarray(16), data, { out })],
  ['poly1305', (data) => poly1305.tag(key, data)],
  ['sha3_256', (data) => sha3_256.hash(data)],
];

/** Held to another backend, which the other suites hold to outside libraries. */
function row(backend: 'wasm' | 'js', [name, call]: [string, Call]): Contender {
  function check(output: Uint8Array, data: Uint8Array): boolean {
    const copy = output.slice();
    useBackend(backends().find((other) => other !== backend) ?? backend);
    return sameBytes(copy, call(data));
  }
  return { ...on(backend, `${name}, ${backend}`, (data) => timed(() => call(data))), check };
}

export const engines: Suite = async () => [
  {
    name: 'Each kernel',
    sizes: [SIZE],
    expected: (data) => data,
    contenders: [...CALLS.map((call) => row('wasm', call)), ...[CALLS[1], CALLS[7]].map((call) => row('js', call))],
  },
];
