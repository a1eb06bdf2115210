import { chacha20, chacha20Poly1305 } from 'snowmelt/chacha';
import type { NodePeers } from '../peers/node.js';
import { nobleChacha, sodiumJs } from '../peers/portable.js';
import { rustCipher } from '../peers/rustcrypto.js';
import { type Contender, MESSAGE_SIZES, oursWithOut, patternBytes, peer, type Suite, timed } from '../work.js';
import { nodeAead, nodeCipher, peerWithOut, webCrypto } from './common.js';

const key = patternBytes(32, 2);
const nonce = patternBytes(12, 3);
const counterAndNonce = Uint8Array.of(0, 0, 0, 0, ...nonce);

const sodiumSeal = (data: Uint8Array): Uint8Array =>
  sodiumJs.crypto_aead_chacha20poly1305_ietf_encrypt(data, null, null, nonce, key);
const sodiumXor = (data: Uint8Array): Uint8Array => sodiumJs.crypto_stream_chacha20_ietf_xor(data, nonce, key);

function goPeer(node: NodePeers | undefined): Contender[] {
  const go = node?.go;
  return go ? [peer("Go's x/crypto", 'compiled', (data) => go.prepare('chacha20-poly1305', key, nonce, data))] : [];
}

export const chacha: Suite = async (node) => [
  {
    name: 'ChaCha20-Poly1305',
    sizes: MESSAGE_SIZES,
    expected: sodiumSeal,
    contenders: [
      ...oursWithOut(16, (data, options) => chacha20Poly1305.seal(key, nonce, data, options)),
      ...nodeAead(node, 'chacha20-poly1305', key, nonce),
      ...(node
        ? [
            peerWithOut('sodium-native', 'native', 16, (out, data) =>
              node.sodium.crypto_aead_chacha20poly1305_ietf_encrypt(out, data, null, null, nonce, key),
            ),
          ]
        : []),
      ...(await webCrypto({ name: 'ChaCha20-Poly1305', iv: nonce }, key)),
      peer('libsodium.js', 'portable', (data) => timed(() => sodiumSeal(data))),
      ...rustCipher('chacha20_poly1305', key, nonce),
      peerWithOut('@noble/ciphers', 'portable', 16, (out, data) =>
        nobleChacha.chacha20poly1305(key, nonce).encrypt(data, out),
      ),
      ...goPeer(node),
    ],
  },
  {
    name: 'ChaCha20',
    sizes: MESSAGE_SIZES,
    expected: sodiumXor,
    contenders: [
      ...oursWithOut(0, (data, options) => chacha20.xor(key, nonce, data, options)),
      ...nodeCipher(node, 'chacha20', key, counterAndNonce),
      ...(node
        ? [
            peerWithOut('sodium-native', 'native', 0, (out, data) =>
              node.sodium.crypto_stream_chacha20_ietf_xor(out, data, nonce, key),
            ),
          ]
        : []),
      peer('libsodium.js', 'portable', (data) => timed(() => sodiumXor(data))),
      peerWithOut('@noble/ciphers', 'portable', 0, (out, data) => nobleChacha.chacha20(key, nonce, data, out)),
    ],
  },
];
