import { aesCbc, aesCtr, aesGcm } from 'snowmelt/aes';
import { nobleAes } from '../peers/portable.js';
import { rustCipher } from '../peers/rustcrypto.js';
import { MESSAGE_SIZES, MiB, oursWithOut, patternBytes, peer, type Suite, timed } from '../work.js';
import { cPeer, nodeAead, nodeCipher, peerWithOut, webCrypto } from './common.js';
import { withPlainSimd } from './plain-simd.js';

const key = patternBytes(32, 2);
const nonce = patternBytes(12, 3);
const iv = patternBytes(16, 4);
const UNPADDED = { disablePadding: true };

export const nobleGcm = (data: Uint8Array): Uint8Array => nobleAes.gcm(key, nonce).encrypt(data);

export const aes: Suite = async (node) => [
  {
    name: 'AES-256-GCM',
    sizes: MESSAGE_SIZES,
    expected: nobleGcm,
    contenders: [
      ...oursWithOut(16, (data, options) => aesGcm.seal(key, nonce, data, options)),
      withPlainSimd('aesGcm', key, nonce),
      ...nodeAead(node, 'aes-256-gcm', key, nonce),
      ...(await webCrypto({ name: 'AES-GCM', iv: nonce }, key)),
      peer('@noble/ciphers', 'portable', (data) => timed(() => nobleGcm(data))),
      ...rustCipher('aes_gcm', key, nonce),
      ...cPeer(node, 'ipsec-mb, in C', 'compiled', 'aes-256-gcm', key, nonce),
    ],
  },
  {
    name: 'AES-256-CTR',
    sizes: MESSAGE_SIZES,
    expected: (data) => nobleAes.ctr(key, iv).encrypt(data),
    contenders: [
      ...oursWithOut(0, (data, options) => aesCtr.xor(key, iv, data, options)),
      ...nodeCipher(node, 'aes-256-ctr', key, iv),
      ...(await webCrypto({ name: 'AES-CTR', counter: iv, length: 128 }, key)),
      peerWithOut('@noble/ciphers', 'portable', 0, (out, data) => nobleAes.ctr(key, iv).encrypt(data, out)),
      ...cPeer(node, 'ipsec-mb, in C', 'compiled', 'aes-ctr', key, iv),
    ],
  },
  ...(['encrypt', 'decrypt'] as const).map((direction) => ({
    name: `AES-256-CBC, ${direction}ing`,
    sizes: [MiB],
    expected: (data: Uint8Array) => nobleAes.cbc(key, iv, UNPADDED)[direction](data),
    contenders: [
      ...oursWithOut(0, (data, options) => aesCbc[direction](key, iv, data, { ...options, padding: 'none' })),
      ...(node
        ? [
            peer('node:crypto', 'native', (data) => {
              const create = direction === 'encrypt' ? node.crypto.createCipheriv : node.crypto.createDecipheriv;
              return timed(() => create('aes-256-cbc', key, iv).setAutoPadding(false).update(data));
            }),
          ]
        : []),
      peerWithOut('@noble/ciphers', 'portable', 0, (out, data) =>
        nobleAes.cbc(key, iv, UNPADDED)[direction](data, out),
      ),
    ],
  })),
];
