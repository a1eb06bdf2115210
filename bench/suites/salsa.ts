import { salsa20, secretbox } from 'snowmelt/salsa';
import { nobleSalsa, sodiumJs } from '../peers/portable.js';
import { rustCipher } from '../peers/rustcrypto.js';
import { KiB, MiB, oursWithOut, patternBytes, peer, type Suite, type Trial, timed } from '../work.js';
import { peerWithOut } from './common.js';

const key = patternBytes(32, 2);
const nonce = patternBytes(8, 3);
const longNonce = patternBytes(24, 3);
const sizes = [64, 16 * KiB, MiB];

const sodiumBox = (data: Uint8Array): Uint8Array => sodiumJs.crypto_secretbox_easy(data, longNonce, key);

type RawExports = Record<'_malloc' | '_crypto_stream_salsa20_xor', (...args: number[]) => number> & {
  HEAPU8: Uint8Array;
};

/** libsodium.js has no wrapper for it, so this copies through its memory as a wrapper would. */
function sodiumSalsa(data: Uint8Array): Trial {
  const raw = (sodiumJs as unknown as { libsodium: RawExports }).libsodium;
  const [at, out] = [raw._malloc(40 + data.length), new Uint8Array(data.length)];
  return timed(() => {
    raw.HEAPU8.set(key, at);
    raw.HEAPU8.set(nonce, at + 32);
    raw.HEAPU8.set(data, at + 40);
    raw._crypto_stream_salsa20_xor(at + 40, at + 40, data.length, 0, at + 32, at);
    out.set(raw.HEAPU8.subarray(at + 40, at + 40 + data.length));
    return out;
  });
}

export const salsa: Suite = async (node) => [
  {
    name: 'Salsa20',
    sizes,
    expected: (data) => nobleSalsa.salsa20(key, nonce, data),
    contenders: [
      ...oursWithOut(0, (data, options) => salsa20.xor(key, nonce, data, options)),
      ...(node
        ? [
            peerWithOut('sodium-native', 'native', 0, (out, data) =>
              node.sodium.crypto_stream_salsa20_xor(out, data, nonce, key),
            ),
          ]
        : []),
      peer('libsodium.js', 'portable', sodiumSalsa),
      ...rustCipher('salsa20', key, nonce),
      peerWithOut('@noble/ciphers', 'portable', 0, (out, data) => nobleSalsa.salsa20(key, nonce, data, out)),
    ],
  },
  {
    name: 'secretbox',
    sizes,
    expected: sodiumBox,
    contenders: [
      ...oursWithOut(16, (data, options) => secretbox.seal(key, longNonce, data, options)),
      ...(node
        ? [
            peerWithOut('sodium-native', 'native', 16, (out, data) =>
              node.sodium.crypto_secretbox_easy(out, data, longNonce, key),
            ),
          ]
        : []),
      peer('libsodium.js', 'portable', (data) => timed(() => sodiumBox(data))),
      peer('@noble/ciphers', 'portable', (data) =>
        timed(() => nobleSalsa.xsalsa20poly1305(key, longNonce).encrypt(data)),
      ),
    ],
  },
];
