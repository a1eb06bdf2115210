import { type Aead, OpenStream, open, SealStream, seal } from 'snowmelt';
import { aesGcm } from 'snowmelt/aes';
import { chacha20Poly1305 } from 'snowmelt/chacha';
import { snowVGcm } from 'snowmelt/snow-v';
import { sameBytes } from '../measure.js';
import { nobleChacha, sodiumJs } from '../peers/portable.js';
import { type Contender, MiB, ours, patternBytes, peer, type Suite } from '../work.js';
import { nodeSeal, webCryptoKey } from './common.js';
import { piped, WRITE_BYTES } from './piping.js';

const key = patternBytes(32, 2);
const SIZE = 16 * MiB;

type SealChunk = (
  nonce: Uint8Array<ArrayBuffer>,
  chunk: Uint8Array<ArrayBuffer>,
) => Uint8Array[] | Promise<Uint8Array[]>;

function nonceFor(index: number): Uint8Array<ArrayBuffer> {
  return Uint8Array.of(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, index >> 8, index & 255);
}

/** What a user would write: each write sealed as it comes, with a counter for a nonce and no regrouping. */
function byHand(name: string, league: Contender['league'], sealChunk: SealChunk): Contender {
  return peer(`${name}, by hand`, league, (data) =>
    piped(data, () => {
      let index = 0;
      return new TransformStream<Uint8Array<ArrayBuffer>, Uint8Array>({
        transform(chunk, controller) {
          const enqueue = (parts: Uint8Array[]): void => {
            for (const part of parts) if (part.length > 0) controller.enqueue(part);
          };
          const sealed = sealChunk(nonceFor(index++), chunk);
          return Array.isArray(sealed) ? enqueue(sealed) : sealed.then(enqueue);
        },
      });
    }),
  );
}

const sodiumChunk = (nonce: Uint8Array, chunk: Uint8Array): Uint8Array[] => [
  sodiumJs.crypto_aead_chacha20poly1305_ietf_encrypt(chunk, null, null, nonce, key),
];

function sealing(aead: Aead): Contender[] {
  return ours((data) => piped(data, () => new SealStream(aead, key))).map((contender) => ({
    ...contender,
    check: (output, data) => sameBytes(open(aead, key, output), data),
  }));
}

export const streams: Suite = async (node) => {
  const name = 'ChaCha20-Poly1305';
  const webKey = await webCryptoKey(name, key);
  const peers = [
    node && byHand('node:crypto', 'native', (nonce, chunk) => nodeSeal(node, 'chacha20-poly1305', key, nonce, chunk)),
    node &&
      byHand('sodium-native', 'native', (nonce, chunk) => {
        const out = Buffer.allocUnsafe(chunk.length + 16);
        node.sodium.crypto_aead_chacha20poly1305_ietf_encrypt(out, chunk, null, null, nonce, key);
        return [out];
      }),
    webKey &&
      byHand('WebCrypto', 'native', async (iv, chunk) => [
        new Uint8Array(await crypto.subtle.encrypt({ name, iv }, webKey, chunk)),
      ]),
    byHand('libsodium.js', 'portable', sodiumChunk),
    byHand('@noble/ciphers', 'portable', (nonce, chunk) => [nobleChacha.chacha20poly1305(key, nonce).encrypt(chunk)]),
  ];
  return [
    {
      name: 'SealStream with ChaCha20-Poly1305, 64 KiB writes',
      sizes: [SIZE],
      expected: (data) =>
        Array.from({ length: SIZE / WRITE_BYTES }, (_, i) =>
          sodiumChunk(nonceFor(i), data.subarray(i * WRITE_BYTES, (i + 1) * WRITE_BYTES)),
        ).flat(),
      contenders: [...sealing(chacha20Poly1305), ...peers.filter((contender) => contender !== undefined)],
    },
    ...[aesGcm, snowVGcm].map((aead) => ({
      name: `SealStream with ${aead.name}, 64 KiB writes`,
      sizes: [SIZE],
      expected: (data: Uint8Array) => data,
      contenders: sealing(aead),
    })),
    {
      name: 'OpenStream with ChaCha20-Poly1305, 64 KiB writes',
      sizes: [SIZE],
      expected: (data) => data,
      contenders: ours((data) => piped(seal(chacha20Poly1305, key, data), () => new OpenStream(chacha20Poly1305, key))),
    },
  ];
};
