// Importing this adds the `js` backend: the portable C, compiled to JavaScript, for where wasm cannot run.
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
