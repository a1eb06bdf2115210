/**
 * Adds the `js` backend, for where WebAssembly cannot run, as under a content security policy without
 * `'wasm-unsafe-eval'`. It exports nothing. Import it once, before your first call to snowmelt.
 *
 * The backend is snowmelt's portable C, compiled to JavaScript, and is used only when no other backend runs. It is
 * large and slow, and **makes no claim to constant time**.
 *
 * @example
 * ```js
 * import 'snowmelt/fallback';
 * import { backends } from 'snowmelt';
 *
 * console.log(backends().includes('js')); // true
 * ```
 *
 * @module
 */

import { compressArgon2 } from './engine/argon2-js.js';
import { provideJs } from './engine/backends.js';
import type { WasmExports } from './engine/engine.js';
import { instantiateJs } from './generated/fallback.js';

provideJs(() => {
  const instance: WasmExports = instantiateJs({
    compressArgon2: (...addresses: [number, number, number, number, number]) =>
      compressArgon2(instance.memory.buffer, ...addresses),
  });
  return instance;
});
