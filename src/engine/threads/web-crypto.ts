// A stream's AES-GCM on the platform's crypto, which has the AES instructions that wasm lacks.

import { wipe } from '../../secrets.js';
import type { Run, RunKey } from '../operations/run.js';
import { notDone, type Place, type RunResult } from './place.js';

/** Runs under way, of all streams. */
let busy = 0;

/** As native/core/chunks.c makes it, for a format that does not mark its last chunk. */
function writeNonce(nonce: Uint8Array, first: Uint8Array, index: number): void {
  nonce.set(first);
  for (let at = nonce.length - 1, rest = index; rest > 0; at--, rest = Math.floor(rest / 256)) nonce[at] ^= rest % 256;
}

async function convert(name: string, imported: CryptoKey, key: RunKey, { index, input }: Run): Promise<RunResult> {
  const method = key.direction === 'seal' ? 'encrypt' : 'decrypt';
  const iv = new Uint8Array(key.nonce.length);
  const calls: Promise<ArrayBuffer>[] = [];
  try {
    // WebCrypto copies its arguments before it returns.
    for (let at = 0; at < input.length; at += key.chunkBytes) {
      writeNonce(iv, key.nonce, index + calls.length);
      const chunk = input.subarray(at, at + key.chunkBytes) as Uint8Array<ArrayBuffer>;
      calls.push(crypto.subtle[method]({ name, iv }, imported, chunk));
    }
  } finally {
    wipe(iv);
  }
  const outputs: Uint8Array<ArrayBuffer>[] = [];
  for (const call of await Promise.allSettled(calls)) {
    if (call.status === 'fulfilled') outputs.push(new Uint8Array(call.value));
  }
  return { input, outputs, isGood: outputs.length === calls.length };
}

/** Nothing outside a secure context. `rawKey` is copied at once, into a key that cannot be exported. */
export function webCryptoPlace(name: string, rawKey: Uint8Array<ArrayBuffer>, key: RunKey): Place | undefined {
  if (globalThis.crypto?.subtle === undefined) return undefined;
  let hasFailed = false;
  const importing = (async () =>
    crypto.subtle.importKey('raw', rawKey, name, false, [key.direction === 'seal' ? 'encrypt' : 'decrypt']))();
  importing.catch(() => {
    hasFailed = true;
  });
  return {
    minRunBytes: 1,
    fullRunBytes: 128 * 1024,
    isFree: () => !hasFailed && busy < 64,
    async send(_, run) {
      busy++;
      try {
        return await convert(name, await importing, key, run);
      } catch {
        return notDone(run);
      } finally {
        busy--;
      }
    },
  };
}
