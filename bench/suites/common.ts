import type { CipherGCM } from 'node:crypto';
import type { NodePeers } from '../peers/node.js';
import { awaited, type Contender, peer, timed, type Work } from '../work.js';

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
    return await crypto.subtle.importKey(format, key, name, false, ['encrypt', 'decrypt']);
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

/** A library called from C, with no JavaScript in the way. `id` is its name in native/peers.cpp. */
export function cPeer(
  node: NodePeers | undefined,
  name: string,
  league: Contender['league'],
  id: string,
  key: Uint8Array,
  iv: Uint8Array,
): Contender[] {
  const c = node?.c;
  return c ? [peer(name, league, (data) => c.prepare(id, key, iv, data))] : [];
}

/** The C peer's output where it is installed, and otherwise our own, which the tests hold to that peer. */
export function cPeerOr(
  node: NodePeers | undefined,
  id: string,
  key: Uint8Array,
  iv: Uint8Array,
  own: (data: Uint8Array) => Uint8Array,
): Work['expected'] {
  return async (data) => (node?.c ? (await node.c.prepare(id, key, iv, data)).output() : own(data));
}

/** A row for another algorithm than the table's. */
export function checkedBy(check: NonNullable<Contender['check']>, contenders: Contender[]): Contender[] {
  return contenders.map((contender) => ({ ...contender, check }));
}
