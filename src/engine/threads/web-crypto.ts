import { HAS_WEB_WORKERS } from '#platform';
import type { Direction } from '../engine.js';
import { convertWithWebCrypto } from '../operations/web-crypto-run.js';
import { depthFor, type Executor } from './executor.js';
import { tuning } from './tuning.js';
import { type Module, workerExecutor } from './web-workers.js';

/**
 * The executor for a cipher that WebCrypto supports. Chromium does WebCrypto's work on the thread that calls it, so the
 * calls are made from Web Workers where there are any. `rawKey` is copied at once, into a key that cannot be exported.
 */
export function webCryptoExecutor(
  name: string,
  rawKey: Uint8Array<ArrayBuffer>,
  direction: Direction,
  module: Module,
  threadLimit: number,
): Executor {
  let cryptoKey: CryptoKey | undefined;
  async function importKey(): Promise<void> {
    const usage = direction === 'seal' ? 'encrypt' : 'decrypt';
    cryptoKey = await crypto.subtle.importKey('raw', rawKey, name, false, [usage]);
  }
  // The import fails outside a secure context. Wasm then does the work.
  importKey().catch(() => undefined);
  const workers = HAS_WEB_WORKERS ? workerExecutor(module, threadLimit, () => cryptoKey) : undefined;
  return {
    runBytes: workers?.runBytes ?? tuning.runBytes.webCrypto,
    depth: depthFor(threadLimit),
    run: (key, run, allocate) =>
      workers?.run(key, run, allocate) ??
      (cryptoKey && convertWithWebCrypto(cryptoKey, key, run).then((outputs) => ({ input: run.input, outputs }))),
  };
}
