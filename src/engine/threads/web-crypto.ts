import { HAS_WEB_WORKERS } from '#platform';
import type { Direction } from '../engine.js';
import { convertWithWebCrypto } from '../operations/web-crypto-run.js';
import { depthFor, type Executor } from './executor.js';
import { tuning } from './tuning.js';
import { type Module, workerExecutor } from './web-workers.js';

/**
 * The executor for a key that WebCrypto takes. Chromium does that work on the thread that asks, so workers ask where
 * there are any. `rawKey` is copied at once, into a key that cannot be exported.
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
  // It fails outside a secure context, and wasm goes on with the work.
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
