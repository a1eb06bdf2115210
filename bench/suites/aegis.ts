import { type Aead, open, SealStream } from 'snowmelt';
import { aegis128L, aegis128LLongTag, aegis256LongTag } from 'snowmelt/aegis';
import { sameBytes } from '../measure.js';
import type { NodePeers } from '../peers/node.js';
import { sodiumJs } from '../peers/portable.js';
import { MESSAGE_SIZES, oursWithOut, patternBytes, peer, type Suite, timed, type Work } from '../work.js';
import { checkedBy, cPeer } from './common.js';
import { oursWithThreads, piped, plainCopy, streamWork } from './piping.js';
import { withPlainSimd } from './plain-simd.js';
import { gcmByHand } from './streams.js';

/** With libsodium's tags of 32 bytes. */
function messages(node: NodePeers | undefined, name: string, aead: Aead, id: 'aegis128l' | 'aegis256'): Work {
  const [key, nonce] = [patternBytes(aead.nonceLength, 2), patternBytes(aead.nonceLength, 3)];
  const withSodiumJs = (data: Uint8Array): Uint8Array =>
    sodiumJs[`crypto_aead_${id}_encrypt`](data, null, null, nonce, key);
  return {
    name,
    sizes: MESSAGE_SIZES,
    expected: withSodiumJs,
    contenders: [
      ...oursWithOut(aead.tagLength, (data, options) => aead.seal(key, nonce, data, options)),
      withPlainSimd(id === 'aegis128l' ? 'aegis128LLongTag' : 'aegis256LongTag', key, nonce),
      peer('libsodium.js, with tables', 'portable', (data) => timed(() => withSodiumJs(data))),
      ...cPeer(node, 'libsodium, in C', 'compiled', id, key, nonce),
    ],
  };
}

async function stream(node: NodePeers | undefined): Promise<Work> {
  const key = patternBytes(16, 2);
  return streamWork(node, 'SealStream with AEGIS-128L', [
    ...checkedBy(
      (output, data) => sameBytes(open(aegis128L, key, output), data),
      oursWithThreads((data) => piped(data, () => new SealStream(aegis128L, key))),
    ),
    ...(await gcmByHand(node)),
    plainCopy,
  ]);
}

export const aegis: Suite = async (node) => [
  messages(node, 'AEGIS-128L', aegis128LLongTag, 'aegis128l'),
  messages(node, 'AEGIS-256', aegis256LongTag, 'aegis256'),
  await stream(node),
];
