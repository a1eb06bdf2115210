import { HAS_WEB_WORKERS } from '#platform';
import type { Direction } from '../engine.js';
import { convertWithWebCrypto } from '../operations/web-crypto-run.js';
import { type Place, resultOf } from './place.js';
import { tuning } from './tuning.js';
import { type Module, workerPlace } from './web-workers.js';

/** Runs that the calling thread has handed to WebCrypto, of all streams. */
let busy = 0;
const MAX_BUSY = 16;

function fromCallingThread(cryptoKey: CryptoKey): Place {
  return {
    ...tuning.webCrypto,
    isFree: () => busy < MAX_BUSY,
    async send(key, run) {
      busy++;
      const outputs = await convertWithWebCrypto(cryptoKey, key, run);
      busy--;
      return resultOf(run.input, outputs);
    },
  };
}

/**
 * The places for a key that WebCrypto takes, best first: Chromium does the work on the thread that asks.
 * `rawKey` is copied at once, into a key that cannot be exported. It fails outside a secure context.
 */
export async function webCryptoPlaces(
  name: string,
  rawKey: Uint8Array<ArrayBuffer>,
  direction: Direction,
  module: Module,
): Promise<Place[]> {
  const usage = direction === 'seal' ? 'encrypt' : 'decrypt';
  const cryptoKey = await crypto.subtle.importKey('raw', rawKey, name, false, [usage]);
  return [...(HAS_WEB_WORKERS ? [workerPlace(module, cryptoKey)] : []), fromCallingThread(cryptoKey)];
}
