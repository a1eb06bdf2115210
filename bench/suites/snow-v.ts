import { aesGcm } from 'snowmelt/aes';
import { snowV as cipher, snowVGcm } from 'snowmelt/snow-v';
import { sameBytes } from '../measure.js';
import { MESSAGE_SIZES, oursWithOut, patternBytes, peer, type Suite, timed } from '../work.js';
import { nobleGcm } from './aes.js';
import { checkedBy, cPeer, cPeerOr } from './common.js';
import { withPlainSimd } from './plain-simd.js';

const key = patternBytes(32, 2);
const iv = patternBytes(16, 4);

export const snowV: Suite = async (node) => [
  {
    name: 'SNOW-V-GCM',
    sizes: MESSAGE_SIZES,
    expected: cPeerOr(node, 'snow-v-gcm', key, iv, (data) => snowVGcm.seal(key, iv, data)),
    contenders: [
      ...oursWithOut(16, (data, options) => snowVGcm.seal(key, iv, data, options)),
      withPlainSimd('snowVGcm', key, iv),
      ...cPeer(node, 'ipsec-mb, in C', 'native', 'snow-v-gcm', key, iv),
      ...checkedBy(
        (output, data) => sameBytes(output, aesGcm.seal(key, patternBytes(12, 3), data)),
        [peer("@noble/ciphers' AES-256-GCM", 'portable', (data) => timed(() => nobleGcm(data)))],
      ),
    ],
  },
  {
    name: 'SNOW-V',
    sizes: MESSAGE_SIZES,
    expected: cPeerOr(node, 'snow-v', key, iv, (data) => cipher.xor(key, iv, data)),
    contenders: [
      ...oursWithOut(0, (data, options) => cipher.xor(key, iv, data, options)),
      withPlainSimd('snowV', key, iv),
      ...cPeer(node, 'ipsec-mb, in C', 'native', 'snow-v', key, iv),
    ],
  },
];
