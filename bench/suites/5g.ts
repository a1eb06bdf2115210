import { backends } from 'snowmelt';
import { type Nca, type Nia, nca4, nca5, nea2, nea4, nia2, nia4, snow5g } from 'snowmelt/5g';
import { aesGcm } from 'snowmelt/aes';
import { snowV, snowVGcm } from 'snowmelt/snow-v';
import { sameBytes } from '../measure.js';
import { nobleAes } from '../peers/portable.js';
import {
  type Contender,
  type Convert,
  MiB,
  on,
  ours,
  patternBytes,
  peer,
  type Suite,
  timed,
  type Work,
  withOut,
} from '../work.js';
import { checkedBy, cPeer, nodeCipher } from './common.js';

const SIZES = [64, 1500, MiB];
const [key, shortKey, nonce, gcmNonce] = [
  patternBytes(32, 2),
  patternBytes(16, 2),
  patternBytes(16, 4),
  patternBytes(12, 3),
];

/** Its IV is all zeros in both families. */
const packet = { count: 0, bearer: 0, direction: 0 };
const zeroIv = new Uint8Array(16);

/** The older algorithm of ours that does the same work, on the best backend and in wasm. */
const siblings = (name: string, growth: number, convert: Convert): Contender[] =>
  checkedBy(
    (output, data) => sameBytes(output, convert(data)),
    [...new Set([backends()[0], 'wasm' as const])].map((backend) => ({
      ...on(backend, `${name} on ${backend}`, withOut(growth, convert)),
      league: 'sibling',
      backend,
    })),
  );

const noble = (name: string, convert: Convert): Contender =>
  peer(name, 'portable', (data) => timed(() => convert(data)));

/** No outside library is at hand, so the expected output is our own, which the tests hold to the vectors. */
function aead(name: string, nca: Nca, others: Contender[]): Work {
  const seal: Convert = (data, options) => nca.seal(key, packet, data, options);
  return { name, sizes: SIZES, expected: seal, contenders: [...ours(withOut(16, seal)), ...others] };
}

function mac(name: string, nia: Nia<typeof packet>, macKey: Uint8Array, expected: Convert, peers: Contender[]): Work {
  const rows = ours((data) => timed(() => nia.tag(macKey, packet, data)));
  return { name, sizes: SIZES, expected, contenders: [...rows, ...peers] };
}

function nobleNia2(data: Uint8Array): Uint8Array {
  const message = new Uint8Array(8 + data.length);
  message.set(data, 8);
  return nobleAes.cmac(message, shortKey).subarray(0, 4);
}

export const mobile: Suite = async (node) => [
  {
    name: 'NEA4',
    sizes: SIZES,
    expected: (data) => snow5g.xor(key, zeroIv, data),
    contenders: [
      ...ours(withOut(0, (data, options) => nea4.xor(key, packet, data, options))),
      ...siblings('SNOW-V', 0, (data, options) => snowV.xor(key, nonce, data, options)),
    ],
  },
  aead(
    'NCA4',
    nca4,
    siblings('SNOW-V-GCM', 16, (data, options) => snowVGcm.seal(key, nonce, data, options)),
  ),
  mac('NIA4', nia4, key, (data) => nia4.tag(key, packet, data), []),
  aead(
    'NCA5',
    nca5,
    siblings('AES-256-GCM', 16, (data, options) => aesGcm.seal(key, gcmNonce, data, options)),
  ),
  {
    name: 'NEA2',
    sizes: SIZES,
    expected: (data) => nobleAes.ctr(shortKey, zeroIv).encrypt(data),
    contenders: [
      ...ours(withOut(0, (data, options) => nea2.xor(shortKey, packet, data, options))),
      ...nodeCipher(node, 'aes-128-ctr', shortKey, zeroIv),
      ...cPeer(node, 'ipsec-mb, in C', 'compiled', 'nea2', shortKey, zeroIv),
      noble("@noble/ciphers' CTR", (data) => nobleAes.ctr(shortKey, zeroIv).encrypt(data)),
    ],
  },
  mac('NIA2', nia2, shortKey, nobleNia2, [noble("@noble/ciphers' CMAC", nobleNia2)]),
];
