import * as copy from '../plain-copy.js';
import { type Contender, peer, timed } from '../work.js';

/** Our wasm as it runs in an engine that lacks relaxed SIMD. */
export function withPlainSimd(name: keyof typeof copy, key: Uint8Array, nonce: Uint8Array): Contender {
  const cipher = copy[name];
  const convert = 'seal' in cipher ? cipher.seal : cipher.xor;
  return peer('snowmelt wasm, plain SIMD', 'plain', (data) => {
    const out = new Uint8Array(data.length + 32);
    const { validate } = WebAssembly;
    // The first call picks the module's form.
    WebAssembly.validate = () => false;
    convert(key, nonce, data);
    WebAssembly.validate = validate;
    return timed(() => convert(key, nonce, data, { out }));
  });
}
