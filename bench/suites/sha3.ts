import { sha3_256 } from 'snowmelt/sha3';
import type { NodePeers } from '../peers/node.js';
import { hashWasm, nobleSha3 } from '../peers/portable.js';
import { rustCall } from '../peers/rustcrypto.js';
import { type Contender, KiB, MiB, ours, peer, type Suite, timed } from '../work.js';

type Hash = (data: Uint8Array) => Uint8Array;

const eighths = (data: Uint8Array): Uint8Array[] =>
  Array.from({ length: 8 }, (_, i) => data.subarray((i * data.length) / 8, ((i + 1) * data.length) / 8));

async function peersOf(node: NodePeers | undefined): Promise<[string, Contender['league'], Hash][]> {
  const hasher = await hashWasm.createSHA3(256);
  const everywhere: [string, Contender['league'], Hash][] = [
    ['hash-wasm', 'portable', (data) => hasher.init().update(data).digest('binary')],
    ['@noble/hashes', 'portable', (data) => nobleSha3.sha3_256(data)],
  ];
  if (!node) return everywhere;
  return [['node:crypto', 'native', (data) => node.crypto.createHash('sha3-256').update(data).digest()], ...everywhere];
}

export const sha3: Suite = async (node) => {
  const peers = await peersOf(node);
  const [[, , reference]] = peers;
  return [
    {
      name: 'SHA3-256',
      sizes: [64, 16 * KiB, MiB],
      expected: reference,
      contenders: [
        ...ours((data) => timed(() => sha3_256.hash(data))),
        ...peers.map(([name, league, hash]) => peer(name, league, (data) => timed(() => hash(data)))),
        ...rustCall((rust, data) => rust.sha3_256(data)),
      ],
    },
    {
      name: 'SHA3-256 of eight messages, by their total size',
      sizes: [512, 512 * KiB],
      expected: (data) => eighths(data).map(reference),
      contenders: [
        ...ours((data, list = eighths(data)) => timed(() => sha3_256.hashMany(list))),
        ...peers.map(([name, league, hash]) =>
          peer(`${name}, one by one`, league, (data, list = eighths(data)) => timed(() => list.map(hash))),
        ),
      ],
    },
  ];
};
