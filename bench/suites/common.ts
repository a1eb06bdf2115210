import type { CipherGCM } from 'node:crypto';
import type { NodePeers } from '../peers/node.js';
import { awaited, type Contender, peer, timed } from '../work.js';

export function nodeSeal(
  node: NodePeers,
  name: string,
  key: Uint8Array,
  nonce: Uint8Array,
  data: Uint8Array,
): Uint8Array[] {
  const cipher = node.crypto.createCipheriv(name, key, nonce) as CipherGCM;
  return [cipher.update(data), cipher.final(), cipher.getAuthTag()];
}

export function nodeAead(node: NodePeers | undefined, name: string, key: Uint8Array, nonce: Uint8Array): Contender[] {
  return node ? [peer('node:crypto', 'native', (data) => timed(() => nodeSeal(node, name, key, nonce, data)))] : [];
}

export function nodeCipher(node: NodePeers | undefined, name: string, key: Uint8Array, iv: Uint8Array): Contender[] {
  if (!node) return [];
  return [peer('node:crypto', 'native', (data) => timed(() => node.crypto.createCipheriv(name, key, iv).update(data)))];
}

/** Nothing where the runtime lacks the algorithm. */
export async function webCryptoKey(name: string, key: Uint8Array<ArrayBuffer>): Promise<CryptoKey | undefined> {
  const format = (name.startsWith('AES') ? 'raw' : 'raw-secret') as 'raw';
  try {
    return await crypto.subtle.importKey(format, key, name, false, ['encrypt']);
  } catch {
    console.warn(`WebCrypto has no ${name} here.`);
    return undefined;
  }
}

/** Its key is imported beforehand, which favours it. */
export async function webCrypto(
  algorithm: AesGcmParams | AesCtrParams,
  key: Uint8Array<ArrayBuffer>,
): Promise<Contender[]> {
  const imported = await webCryptoKey(algorithm.name, key);
  if (!imported) return [];
  return [peer('WebCrypto', 'native', (data) => awaited(() => crypto.subtle.encrypt(algorithm, imported, data)))];
}

/** A peer that writes into an array of the caller's, `growth` bytes longer than the data. */
export function peerWithOut(
  name: string,
  league: Contender['league'],
  growth: number,
  call: (out: Uint8Array<ArrayBuffer>, data: Uint8Array) => unknown,
): Contender {
  return peer(name, league, (data) => {
    const out = new Uint8Array(data.length + growth);
    return timed(() => {
      call(out, data);
      return out;
    });
  });
}
