import { type Aead, OpenStream, open, SealStream, seal } from 'snowmelt';
import { aesGcm } from 'snowmelt/aes';
import { chacha20Poly1305 } from 'snowmelt/chacha';
import { snowVGcm } from 'snowmelt/snow-v';
import { sameBytes } from '../measure.js';
import type { NodePeers } from '../peers/node.js';
import { nobleChacha, sodiumJs } from '../peers/portable.js';
import { type Contender, KiB, patternBytes, peer, type Suite, type Work } from '../work.js';
import { checkedBy, nodeSeal, webCryptoKey } from './common.js';
import { oursWithThreads, piped, plainCopy, streamWork, WRITE_BYTES } from './piping.js';

type Chunk = Uint8Array<ArrayBuffer>;
type Convert = (nonce: Chunk, chunk: Chunk) => Uint8Array[] | Promise<Uint8Array[]>;

const key = patternBytes(32, 2);
const TAG_BYTES = 16;
/** The chunks of SealStream's format, and how many of them the WebCrypto peer for AES-GCM keeps in flight. */
const GCM_CHUNK_BYTES = 16 * KiB;
const IN_FLIGHT = 16;

const nonceFor = (index: number): Chunk => Uint8Array.of(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, index >> 8, index & 255);

/** A library, used as a user would: a counter for a nonce, no header, and no regrouping. */
interface Library {
  readonly name: string;
  readonly league: Contender['league'];
  readonly seal: Convert;
  readonly open: Convert;
}

/** Converts each write as it comes. */
function eachWrite(convert: Convert): TransformStream<Chunk, Uint8Array> {
  let index = 0;
  return new TransformStream({
    transform(chunk, controller) {
      const enqueue = (parts: Uint8Array[]): void => {
        for (const part of parts) if (part.length > 0) controller.enqueue(part);
      };
      const converted = convert(nonceFor(index++), chunk);
      return Array.isArray(converted) ? enqueue(converted) : converted.then(enqueue);
    },
  });
}

/** Cuts each write into chunks, and does not wait for one before it starts the next. */
function manyInFlight(convert: Convert, chunkBytes: number): TransformStream<Chunk, Uint8Array> {
  const pending: ReturnType<Convert>[] = [];
  let index = 0;
  return new TransformStream({
    async transform(write, controller) {
      for (let at = 0; at < write.length; at += chunkBytes) {
        pending.push(convert(nonceFor(index++), write.subarray(at, at + chunkBytes)));
        if (pending.length === IN_FLIGHT) controller.enqueue((await pending.shift())?.[0]);
      }
    },
    async flush(controller) {
      for (const converted of pending) controller.enqueue((await converted)[0]);
    },
  });
}

async function sealedBy(library: Library, data: Chunk, chunkBytes: number): Promise<Chunk> {
  const sealed = new Uint8Array((data.length / chunkBytes) * (chunkBytes + TAG_BYTES));
  for (let index = 0, at = 0; at < sealed.length; index++) {
    for (const part of await library.seal(
      nonceFor(index),
      data.subarray(index * chunkBytes, (index + 1) * chunkBytes),
    )) {
      sealed.set(part, at);
      at += part.length;
    }
  }
  return sealed;
}

async function webCrypto(name: string): Promise<Library[]> {
  const imported = await webCryptoKey(name, key);
  if (imported === undefined) return [];
  const by =
    (method: 'encrypt' | 'decrypt'): Convert =>
    async (iv, chunk) => [new Uint8Array(await crypto.subtle[method]({ name, iv }, imported, chunk))];
  return [{ name: 'WebCrypto', league: 'native', seal: by('encrypt'), open: by('decrypt') }];
}

function nodeCrypto(node: NodePeers, cipher: 'chacha20-poly1305' | 'aes-256-gcm'): Library {
  return {
    name: 'node:crypto',
    league: 'native',
    seal: (nonce, chunk) => nodeSeal(node, cipher, key, nonce, chunk),
    open(nonce, chunk) {
      const decipher = node.crypto.createDecipheriv(cipher as 'aes-256-gcm', key, nonce);
      decipher.setAuthTag(chunk.subarray(-TAG_BYTES));
      return [decipher.update(chunk.subarray(0, -TAG_BYTES)), decipher.final()];
    },
  };
}

function sodiumNative({ sodium }: NodePeers): Library {
  return {
    name: 'sodium-native',
    league: 'native',
    seal(nonce, chunk) {
      const out = Buffer.allocUnsafe(chunk.length + TAG_BYTES);
      sodium.crypto_aead_chacha20poly1305_ietf_encrypt(out, chunk, null, null, nonce, key);
      return [out];
    },
    open(nonce, chunk) {
      const out = Buffer.allocUnsafe(chunk.length - TAG_BYTES);
      sodium.crypto_aead_chacha20poly1305_ietf_decrypt(out, null, chunk, null, nonce, key);
      return [out];
    },
  };
}

const LIBSODIUM_JS: Library = {
  name: 'libsodium.js',
  league: 'portable',
  seal: (nonce, chunk) => [sodiumJs.crypto_aead_chacha20poly1305_ietf_encrypt(chunk, null, null, nonce, key)],
  open: (nonce, chunk) => [sodiumJs.crypto_aead_chacha20poly1305_ietf_decrypt(null, chunk, null, nonce, key)],
};

const NOBLE: Library = {
  name: '@noble/ciphers',
  league: 'portable',
  seal: (nonce, chunk) => [nobleChacha.chacha20poly1305(key, nonce).encrypt(chunk)],
  open: (nonce, chunk) => [nobleChacha.chacha20poly1305(key, nonce).decrypt(chunk)],
};

/** The first library vouches for the others. `chunkBytes` is the peers' own, if they cut each write up. */
function bothWays(
  node: NodePeers | undefined,
  title: string,
  aead: Aead,
  libraries: Library[],
  chunkBytes?: number,
): Work[] {
  const size = chunkBytes ?? WRITE_BYTES;
  const label = ({ name }: Library): string => `${name}, by hand${chunkBytes ? `, ${IN_FLIGHT} chunks in flight` : ''}`;
  const streamOf = (convert: Convert, growth: number): TransformStream<Chunk, Uint8Array> =>
    chunkBytes ? manyInFlight(convert, size + growth) : eachWrite(convert);

  const sealing = [
    ...checkedBy(
      (output, data) => sameBytes(open(aead, key, output), data),
      oursWithThreads((data) => piped(data, () => new SealStream(aead, key))),
    ),
    ...checkedBy(
      async (output, data) => sameBytes(output, await sealedBy(libraries[0], data as Chunk, size)),
      libraries.map((library) =>
        peer(label(library), library.league, (data) => piped(data, () => streamOf(library.seal, 0))),
      ),
    ),
  ];
  // A peer's writes are whole chunks, which spares it the regrouping.
  const opening = [
    ...oursWithThreads((data) => piped(seal(aead, key, data), () => new OpenStream(aead, key))),
    ...libraries.map((library) =>
      peer(label(library), library.league, async (data) =>
        piped(
          await sealedBy(library, data, size),
          () => streamOf(library.open, TAG_BYTES),
          (WRITE_BYTES / size) * (size + TAG_BYTES),
        ),
      ),
    ),
  ];
  return [
    streamWork(node, `SealStream with ${title}`, [...sealing, plainCopy]),
    streamWork(node, `OpenStream with ${title}`, [...opening, plainCopy]),
  ];
}

async function gcmBothWays(node: NodePeers | undefined): Promise<Work[]> {
  if (node) return bothWays(node, 'aesGcm', aesGcm, [nodeCrypto(node, 'aes-256-gcm')]);
  return bothWays(node, 'aesGcm', aesGcm, await webCrypto('AES-GCM'), GCM_CHUNK_BYTES);
}

/** The platform's AES-256-GCM as a user would seal a stream with it: a rival for our other AEADs too. */
export async function gcmByHand(node: NodePeers | undefined): Promise<Contender[]> {
  const [{ contenders }] = await gcmBothWays(node);
  return contenders
    .filter(({ league }) => league === 'native')
    .map((row) => ({ ...row, name: `AES-GCM in ${row.name}` }));
}

export const streams: Suite = async (node) => [
  ...bothWays(node, 'ChaCha20-Poly1305', chacha20Poly1305, [
    ...(node ? [nodeCrypto(node, 'chacha20-poly1305'), sodiumNative(node)] : []),
    ...(await webCrypto('ChaCha20-Poly1305')),
    LIBSODIUM_JS,
    NOBLE,
  ]),
  ...(await gcmBothWays(node)),
  bothWays(node, 'snowVGcm', snowVGcm, [])[0],
];
