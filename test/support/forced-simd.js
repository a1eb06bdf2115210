// Stands in for src/engine/relaxed-simd.ts when SNOWMELT_TEST_SIMD names a form. It never falls back to the other.
import { relax } from '../../src/engine/relax.js';
import { wasmFromText } from '../../src/engine/wasm-text.js';

const FORMS = { plain: (bytes) => bytes, relaxed: relax };

export const compileRelaxed = (text) =>
  new WebAssembly.Module(FORMS[process.env.SNOWMELT_TEST_SIMD](wasmFromText(text)));
