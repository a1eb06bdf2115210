import { sosemanuk as cipher } from 'snowmelt/sosemanuk';
import { MESSAGE_SIZES, oursWithOut, patternBytes, type Suite } from '../work.js';
import { cPeer, cPeerOr } from './common.js';
import { withPlainSimd } from './plain-simd.js';

const key = patternBytes(32, 2);
const iv = patternBytes(16, 4);

export const sosemanuk: Suite = async (node) => [
  {
    name: 'SOSEMANUK',
    sizes: MESSAGE_SIZES,
    expected: cPeerOr(node, 'sosemanuk', key, iv, (data) => cipher.xor(key, iv, data)),
    contenders: [
      ...oursWithOut(0, (data, options) => cipher.xor(key, iv, data, options)),
      withPlainSimd('sosemanuk', key, iv),
      ...cPeer(node, 'Crypto++, in C++, with tables', 'native', 'sosemanuk', key, iv),
    ],
  },
];
