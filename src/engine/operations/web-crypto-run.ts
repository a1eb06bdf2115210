// A run on the platform's crypto, which has the AES instructions that wasm lacks. Web Workers use this file too.
import { wipe } from '../../secrets.js';
import type { Run, RunKey } from './run.js';

/** Derives a chunk's nonce as native/core/chunks.c does, for a format that does not mark its last chunk. */
function writeNonce(nonce: Uint8Array, first: Uint8Array, index: number): void {
  nonce.set(first);
  for (let at = nonce.length - 1, rest = index; rest > 0; at--, rest = Math.floor(rest / 256)) nonce[at] ^= rest % 256;
}

/**
 * Resolves to each chunk's output, or to undefined if any chunk failed. It has read all its arguments by the time it
 * returns its promise.
 */
export async function convertWithWebCrypto(
  cryptoKey: CryptoKey,
  { direction, nonce, chunkBytes }: Omit<RunKey, 'state'>,
  { index, input }: Run,
): Promise<Uint8Array<ArrayBuffer>[] | undefined> {
  const method = direction === 'seal' ? 'encrypt' : 'decrypt';
  const algorithm = { name: cryptoKey.algorithm.name, iv: new Uint8Array(nonce.length) };
  const calls: Promise<ArrayBuffer>[] = [];
  try {
    for (let at = 0; at < input.length; at += chunkBytes) {
      writeNonce(algorithm.iv, nonce, index + calls.length);
      calls.push(crypto.subtle[method](algorithm, cryptoKey, input.subarray(at, at + chunkBytes) as BufferSource));
    }
  } catch (error) {
    calls.push(Promise.reject(error));
  }
  wipe(algorithm.iv);
  const results = await Promise.allSettled(calls);
  const outputs = results.flatMap((result) => (result.status === 'fulfilled' ? [new Uint8Array(result.value)] : []));
  if (outputs.length === calls.length) return outputs;
  for (const output of outputs) wipe(output);
  return undefined;
}
