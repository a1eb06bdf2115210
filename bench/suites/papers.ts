// The measures that the papers use, in Node only.
import { backends } from 'snowmelt';
import { aesCbc, aesCtr } from 'snowmelt/aes';
import { chacha20 } from 'snowmelt/chacha';
import { snowV } from 'snowmelt/snow-v';
import { sosemanuk } from 'snowmelt/sosemanuk';
import { joined, sameBytes } from '../measure.js';
import type { NodePeers } from '../peers/node.js';
import { type Contender, KiB, MiB, oursWithOut, patternBytes, type Suite, type Work } from '../work.js';
import { checkedBy, cPeer, cPeerOr } from './common.js';
import { snowVPackets } from './packets.js';
import { sharedSecret } from './x25519.js';

const key = patternBytes(32, 2);
const shortKey = patternBytes(16, 2);
const iv = patternBytes(16, 4);

/** Our rows on some backends, named for the algorithm and outside any ratio. */
function rows(name: string, wanted: readonly string[], all: Contender[]): Contender[] {
  return all.flatMap(({ backend, ...row }) =>
    backend && wanted.includes(backend) ? [{ ...row, name: `${name}, ${row.name}` }] : [],
  );
}

/** ZUC and SNOW 3G have no second implementation here, so this shows only that they encrypted it all. */
function looksEncrypted(output: Uint8Array, data: Uint8Array): boolean {
  const unchanged = output.filter((byte, i) => byte === data[i] || byte === 0).length;
  return output.length === data.length && unchanged < 4 + data.length / 50;
}

function openssl(node: NodePeers, name: string): (data: Uint8Array) => Uint8Array {
  return (data) => node.crypto.createCipheriv(name, shortKey, iv).update(data);
}

function snowVTable(node: NodePeers): Work {
  const [best] = backends();
  const batches = snowVPackets(node);
  return {
    name: 'One message',
    unit: 'µs',
    sizes: [64, 256, KiB, 2 * KiB, 4 * KiB, 8 * KiB, 16 * KiB],
    expected: cPeerOr(node, 'snow-v', key, iv, (data) => snowV.xor(key, iv, data)),
    contenders: [
      ...rows(
        'SNOW-V',
        [best, 'wasm'],
        oursWithOut(0, (data, options) => snowV.xor(key, iv, data, options)),
      ),
      ...checkedBy(
        async (output, data) => sameBytes(output, joined(await batches.expected(data.slice()))),
        rows('SNOW-V-GCM in batches of 64', [best, 'wasm'], [...batches.contenders]),
      ),
      ...checkedBy(
        (output, data) => sameBytes(output, openssl(node, 'aes-128-ctr')(data)),
        rows(
          'AES-128-CTR',
          [best, 'wasm'],
          oursWithOut(0, (data, options) => aesCtr.xor(shortKey, iv, data, options)),
        ),
      ),
      ...checkedBy(looksEncrypted, [
        ...cPeer(node, 'ZUC, ipsec-mb in C', 'context', 'zuc', shortKey, iv),
        ...cPeer(node, 'SNOW 3G, ipsec-mb in C', 'context', 'snow-3g', shortKey, iv),
      ]),
    ],
  };
}

function aesTable(node: NodePeers, gigahertz: number): Work {
  const wanted = [...backends().slice(0, -2), 'wasm'];
  return {
    name: 'AES-128',
    unit: gigahertz,
    sizes: [MiB, 50 * MiB],
    expected: openssl(node, 'aes-128-ctr'),
    contenders: [
      ...rows(
        'CTR',
        wanted,
        oursWithOut(0, (data, options) => aesCtr.xor(shortKey, iv, data, options)),
      ),
      ...checkedBy(
        (output, data) => sameBytes(output, openssl(node, 'aes-128-cbc')(data)),
        rows(
          'CBC',
          wanted,
          oursWithOut(0, (data, options) => aesCbc.encrypt(shortKey, iv, data, { ...options, padding: 'none' })),
        ),
      ),
    ],
  };
}

function shortMessages(node: NodePeers, gigahertz: number): Work {
  const wanted = [backends()[0], 'portable'];
  const nonce = iv.subarray(0, 12);
  const chachaIv = Uint8Array.of(0, 0, 0, 0, ...nonce);
  return {
    name: 'ChaCha20 and SOSEMANUK',
    unit: gigahertz,
    sizes: [128, 4 * KiB],
    expected: cPeerOr(node, 'sosemanuk', key, iv, (data) => sosemanuk.xor(key, iv, data)),
    contenders: [
      ...checkedBy(
        (output, data) => sameBytes(output, node.crypto.createCipheriv('chacha20', key, chachaIv).update(data)),
        rows(
          'ChaCha20',
          wanted,
          oursWithOut(0, (data, options) => chacha20.xor(key, nonce, data, options)),
        ),
      ),
      ...rows(
        'SOSEMANUK',
        wanted,
        oursWithOut(0, (data, options) => sosemanuk.xor(key, iv, data, options)),
      ),
      ...cPeer(node, 'SOSEMANUK, Crypto++ with tables', 'context', 'sosemanuk', key, iv),
    ],
  };
}

function x25519Table(gigahertz: number): Work {
  return { ...sharedSecret, unit: { gigahertz }, contenders: rows('X25519', backends(), [...sharedSecret.contenders]) };
}

export const papers: Suite = async (node) => {
  if (!node) return [];
  const gigahertz = await node.c?.gigahertz();
  return [
    snowVTable(node),
    ...(gigahertz ? [aesTable(node, gigahertz), shortMessages(node, gigahertz), x25519Table(gigahertz)] : []),
  ];
};
