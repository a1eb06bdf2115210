import type { CipherCCMTypes } from 'node:crypto';
import { aesCcmWith, aesCmac, aesGcmSiv, aesKeyWrap, aesSiv } from 'snowmelt/aes';
import { sameBytes } from '../measure.js';
import type { NodePeers } from '../peers/node.js';
import { nobleAes } from '../peers/portable.js';
import {
  awaited,
  type Contender,
  KiB,
  MiB,
  type Output,
  ours,
  oursWithOut,
  patternBytes,
  peer,
  type Suite,
  timed,
  type Work,
} from '../work.js';
import { checkedBy } from './common.js';

const SIZES = [64, KiB, MiB];
const [key, shortKey, nonce] = [patternBytes(32, 2), patternBytes(16, 2), patternBytes(12, 3)];
const WRAP_CHECK = new Uint8Array(8).fill(0xa6);

type Convert = (data: Uint8Array) => Output;

const noble = (convert: Convert, name = '@noble/ciphers'): Contender =>
  peer(name, 'portable', (data) => timed(() => convert(data)));

/** Only newer versions of Node have the SIV modes and CMAC. */
const nodePeer = (convert: Convert | false | undefined): Contender[] =>
  convert ? [peer('node:crypto', 'native', (data) => timed(() => convert(data)))] : [];

function nodeSealer(
  node: NodePeers | undefined,
  name: string,
  key: Uint8Array,
  iv: Uint8Array | null,
): Convert | undefined {
  if (!node?.crypto.getCiphers().includes(name)) return undefined;
  return (data) => {
    const cipher = node.crypto.createCipheriv(name as CipherCCMTypes, key, iv as Uint8Array, { authTagLength: 16 });
    const [ciphertext, , tag] = [cipher.update(data), cipher.final(), cipher.getAuthTag()];
    return iv ? [ciphertext, tag] : [tag, ciphertext];
  };
}

const nobleSiv = (data: Uint8Array): Uint8Array => nobleAes.aessiv(key).encrypt(data);

function gcmSiv(node: NodePeers | undefined): Work {
  const expected = (data: Uint8Array): Uint8Array => nobleAes.gcmsiv(key, nonce).encrypt(data);
  return {
    name: 'AES-256-GCM-SIV',
    sizes: SIZES,
    expected,
    contenders: [
      ...oursWithOut(16, (data, options) => aesGcmSiv.seal(key, nonce, data, options)),
      ...nodePeer(nodeSealer(node, 'aes-256-gcm-siv', key, nonce)),
      noble(expected),
    ],
  };
}

const siv = (node: NodePeers | undefined): Work => ({
  name: 'AES-128-SIV',
  sizes: SIZES,
  expected: nobleSiv,
  contenders: [
    ...oursWithOut(16, (data, options) => aesSiv.seal(key, data, options)),
    ...nodePeer(nodeSealer(node, 'aes-128-siv', key, null)),
    noble(nobleSiv),
  ],
});

/** No portable library has CCM, so noble's SIV, which takes the same two AES blocks for each of data, stands in. */
function ccm(node: NodePeers | undefined): Work {
  const { seal } = aesCcmWith({ nonceLength: 12, tagLength: 16 });
  const byNode = nodeSealer(node, 'aes-128-ccm', shortKey, nonce);
  return {
    name: 'AES-128-CCM',
    sizes: SIZES,
    expected: byNode ?? ((data) => seal(shortKey, nonce, data)),
    contenders: [
      ...oursWithOut(16, (data, options) => seal(shortKey, nonce, data, options)),
      ...nodePeer(byNode),
      ...checkedBy(
        (output, data) => sameBytes(aesSiv.open(key, output), data),
        [noble(nobleSiv, "@noble/ciphers' SIV")],
      ),
    ],
  };
}

interface NewerCrypto {
  createMac?(name: string, key: Uint8Array, options: object): { update(data: Uint8Array): { final(): Uint8Array } };
}

function cmac(node: NodePeers | undefined): Work {
  const expected = (data: Uint8Array): Uint8Array => nobleAes.cmac(data, shortKey);
  const createMac = (node?.crypto as NewerCrypto | undefined)?.createMac;
  return {
    name: 'AES-128-CMAC',
    sizes: SIZES,
    expected,
    contenders: [
      ...ours((data) => timed(() => aesCmac.tag(shortKey, data))),
      ...nodePeer(createMac && ((data) => createMac('cmac', shortKey, { cipher: 'aes-128-cbc' }).update(data).final())),
      noble(expected),
    ],
  };
}

/** Its wrapping key is imported beforehand, which favours it. */
async function webCryptoUnwrap(): Promise<Contender> {
  const { subtle } = crypto;
  const imported = await subtle.importKey('raw', key, 'AES-KW', false, ['unwrapKey']);
  return peer('WebCrypto', 'native', (data) => {
    const wrapped = aesKeyWrap.wrap(key, data);
    return awaited(async (keepOutput) => {
      const unwrapped = await subtle.unwrapKey('raw', wrapped, imported, 'AES-KW', 'AES-GCM', true, ['decrypt']);
      return keepOutput ? subtle.exportKey('raw', unwrapped) : [];
    });
  });
}

/** A stored key is unwrapped far more often than it is wrapped. */
async function unwrapping(node: NodePeers | undefined): Promise<Work> {
  const onWrapped =
    (unwrap: Convert): Contender['prepare'] =>
    (data) => {
      const wrapped = nobleAes.aeskw(key).encrypt(data);
      return timed(() => unwrap(wrapped));
    };
  return {
    name: 'AES-256 key wrap, unwrapping',
    sizes: [32],
    unit: 'µs',
    expected: (data) => data,
    contenders: [
      ...ours(onWrapped((wrapped) => aesKeyWrap.unwrap(key, wrapped))),
      ...(node
        ? [
            peer(
              'node:crypto',
              'native',
              onWrapped((wrapped) => node.crypto.createDecipheriv('id-aes256-wrap', key, WRAP_CHECK).update(wrapped)),
            ),
          ]
        : []),
      await webCryptoUnwrap(),
      peer(
        '@noble/ciphers',
        'portable',
        onWrapped((wrapped) => nobleAes.aeskw(key).decrypt(wrapped)),
      ),
    ],
  };
}

export const aesModes: Suite = async (node) => [gcmSiv(node), siv(node), ccm(node), cmac(node), await unwrapping(node)];
