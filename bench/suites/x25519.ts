import { x25519 as curve } from 'snowmelt/x25519';
import type { NodePeers } from '../peers/node.js';
import { nobleCurves, sodiumJs } from '../peers/portable.js';
import { rustCall } from '../peers/rustcrypto.js';
import { type Contender, ours, patternBytes, peer, type Suite, timed, type Work } from '../work.js';
import { peerWithOut } from './common.js';

const secretKey = patternBytes(32, 2);

/** Its keys are parsed beforehand, which favours it. */
function nodeCrypto({ crypto }: NodePeers): Contender {
  const der = (prefix: string, key: Uint8Array): Buffer => Buffer.concat([Buffer.from(prefix, 'hex'), key]);
  const privateKey = crypto.createPrivateKey({
    key: der('302e020100300506032b656e04220420', secretKey),
    format: 'der',
    type: 'pkcs8',
  });
  return peer('node:crypto', 'native', (point) => {
    const publicKey = crypto.createPublicKey({
      key: der('302a300506032b656e032100', point),
      format: 'der',
      type: 'spki',
    });
    return timed(() => crypto.diffieHellman({ privateKey, publicKey }));
  });
}

export const sharedSecret: Work = {
  name: 'X25519 shared secret',
  unit: 'calls a second',
  sizes: [32],
  expected: (point) => sodiumJs.crypto_scalarmult(secretKey, point),
  contenders: ours((point) => timed(() => curve.sharedSecret(secretKey, point))),
};

export const x25519: Suite = async (node) => [
  {
    ...sharedSecret,
    contenders: [
      ...sharedSecret.contenders,
      ...(node
        ? [
            nodeCrypto(node),
            peerWithOut('sodium-native', 'native', 0, (out, point) =>
              node.sodium.crypto_scalarmult(out, secretKey, point),
            ),
          ]
        : []),
      peer('libsodium.js', 'portable', (point) => timed(() => sodiumJs.crypto_scalarmult(secretKey, point))),
      ...rustCall((rust, point) => rust.x25519(secretKey, point)),
      peer('@noble/curves', 'portable', (point) => timed(() => nobleCurves.x25519.getSharedSecret(secretKey, point))),
    ],
  },
];
