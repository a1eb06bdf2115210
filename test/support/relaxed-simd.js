// Importing this turns relaxed SIMD on in a Node that has it only behind a flag, as Node 20 does.
import { readFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { relax } from '../../src/engine/relax.js';

export const plainForm = (family) => new Uint8Array(readFileSync(`wasm/${family}.wasm`));
export const relaxedForm = (family) => relax(plainForm(family));

if (!WebAssembly.validate(relaxedForm('aes'))) setFlagsFromString('--experimental-wasm-relaxed-simd');
