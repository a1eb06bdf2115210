// Batches of packets under one key. Each is a copy of the work's data, and packet i has i XORed into its nonce's last byte.
import type { Aead } from 'snowmelt';
import { aesGcm } from 'snowmelt/aes';
import { chacha20Poly1305 } from 'snowmelt/chacha';
import { snowVGcm } from 'snowmelt/snow-v';
import type { CompiledPeers } from '../native/client.js';
import type { NodePeers } from '../peers/node.js';
import { nobleAes, nobleChacha, sodiumJs } from '../peers/portable.js';
import {
  type Contender,
  KiB,
  type Output,
  on,
  ours,
  patternBytes,
  peer,
  type Suite,
  type Trial,
  timed,
  type Work,
} from '../work.js';
import { nodeSeal } from './common.js';

const COUNT = 64;
const SIZES = [64, 256, KiB, 1420];
const key = patternBytes(32, 2);

interface Packet {
  readonly nonce: Uint8Array<ArrayBuffer>;
  readonly data: Uint8Array<ArrayBuffer>;
  readonly out: Uint8Array<ArrayBuffer>;
}

const firstNonce = (aead: Aead): Uint8Array<ArrayBuffer> => patternBytes(aead.nonceLength, 3);

/** The outputs lie one after another in one buffer. */
function packetsOf(aead: Aead, data: Uint8Array): Packet[] {
  const stride = data.length + aead.tagLength;
  const buffer = new Uint8Array(COUNT * stride);
  return Array.from({ length: COUNT }, (_, i) => {
    const nonce = firstNonce(aead);
    nonce[nonce.length - 1] ^= i;
    return { nonce, data: data.slice(), out: buffer.subarray(i * stride, (i + 1) * stride) };
  });
}

/** Makes a run count as one packet, where `batch` runs all of them. */
function perPacket(batch: Trial): Trial {
  return {
    output: batch.output,
    async time(runs) {
      const batches = Math.ceil(runs / COUNT);
      return ((await batch.time(batches)) * runs) / (batches * COUNT);
    },
  };
}

function oursInBatches(aead: Aead): Contender[] {
  const inOneCall =
    (arrange: (packet: Packet) => Pick<Packet, 'nonce' | 'data'>): Contender['prepare'] =>
    (data) => {
      const [keyed, packets] = [aead.withKey(key), packetsOf(aead, data).map(arrange)];
      return perPacket(timed(() => keyed.sealMany(packets)));
    };
  const rows = ours(
    inOneCall((packet) => packet),
    inOneCall(({ nonce, data }) => ({ nonce, data })),
  );
  const { name, backend = 'wasm' } = rows[0];
  const apart = inOneCall(({ nonce, data, out }) => ({ nonce, data, out: out.slice() }));
  const singly: Contender['prepare'] = (data) => {
    const [keyed, packets] = [aead.withKey(key), packetsOf(aead, data)];
    return perPacket(timed(() => packets.map(({ nonce, data, out }) => keyed.seal(nonce, data, { out }))));
  };
  return [...rows, on(backend, `${name}, outs apart`, apart), on(backend, `${name}, \`seal\` one by one`, singly)];
}

function oneByOne(aead: Aead, name: string, league: Contender['league'], seal: (packet: Packet) => Output): Contender {
  return peer(name, league, (data) => {
    const packets = packetsOf(aead, data);
    const { time } = timed(() => {
      for (const packet of packets) seal(packet);
      return [];
    });
    return perPacket({ time, output: () => packets.flatMap((packet) => seal(packet) as Uint8Array | Uint8Array[]) });
  });
}

function compiled(aead: Aead, name: string, program: CompiledPeers | undefined, id: string): Contender[] {
  if (!program) return [];
  return [
    peer(name, 'compiled', async (data) => perPacket(await program.prepare(id, key, firstNonce(aead), data, COUNT))),
  ];
}

/** The first peer vouches for the rest. Without one, `seal` does, which the tests hold to an outside library. */
function work(aead: Aead, title: string, peers: Contender[]): Work {
  return {
    name: `${title}, ${COUNT} packets`,
    sizes: SIZES,
    expected: async (data) =>
      peers.length > 0
        ? (await peers[0].prepare(data)).output()
        : packetsOf(aead, data).map((packet) => aead.seal(key, packet.nonce, packet.data)),
    contenders: [...oursInBatches(aead), ...peers],
  };
}

function nodeCrypto(node: NodePeers, aead: Aead, name: string): Contender {
  return oneByOne(aead, 'node:crypto', 'native', ({ nonce, data }) => nodeSeal(node, name, key, nonce, data));
}

function chachaPackets(node: NodePeers | undefined): Work {
  const aead = chacha20Poly1305;
  const inNode = node && [
    oneByOne(aead, 'sodium-native', 'native', ({ nonce, data, out }) => {
      node.sodium.crypto_aead_chacha20poly1305_ietf_encrypt(out, data, null, null, nonce, key);
      return out;
    }),
    nodeCrypto(node, aead, 'chacha20-poly1305'),
  ];
  return work(aead, 'ChaCha20-Poly1305', [
    ...(inNode ?? []),
    oneByOne(aead, 'libsodium.js', 'portable', ({ nonce, data }) =>
      sodiumJs.crypto_aead_chacha20poly1305_ietf_encrypt(data, null, null, nonce, key),
    ),
    oneByOne(aead, '@noble/ciphers', 'portable', ({ nonce, data, out }) =>
      nobleChacha.chacha20poly1305(key, nonce).encrypt(data, out),
    ),
    ...compiled(aead, "Go's x/crypto", node?.go, 'chacha20-poly1305'),
  ]);
}

function aesPackets(node: NodePeers | undefined): Work {
  return work(aesGcm, 'AES-256-GCM', [
    ...(node ? [nodeCrypto(node, aesGcm, 'aes-256-gcm')] : []),
    oneByOne(aesGcm, '@noble/ciphers', 'portable', ({ nonce, data }) => nobleAes.gcm(key, nonce).encrypt(data)),
    ...compiled(aesGcm, 'ipsec-mb, in C', node?.c, 'keyed-aes-256-gcm'),
    ...compiled(aesGcm, 'ipsec-mb, keying each packet', node?.c, 'aes-256-gcm'),
  ]);
}

export const snowVPackets = (node: NodePeers | undefined): Work =>
  work(snowVGcm, 'SNOW-V-GCM', compiled(snowVGcm, 'ipsec-mb, in C', node?.c, 'snow-v-gcm'));

export const packets: Suite = async (node) => [
  chachaPackets(node),
  aesPackets(node),
  ...(node ? [snowVPackets(node)] : []),
];
