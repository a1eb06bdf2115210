// The web build's CommonJS files are a second copy of the library, which compiles wasm modules of its own.
export { aegis128LLongTag, aegis256LongTag } from '../dist/web/aegis.cjs';
export { aesGcm } from '../dist/web/aes.cjs';
export { snowV, snowVGcm } from '../dist/web/snow-v.cjs';
export { sosemanuk } from '../dist/web/sosemanuk.cjs';
