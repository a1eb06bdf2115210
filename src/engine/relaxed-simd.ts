// Relaxed SIMD saves x86 an instruction in each look-up. Its result depends on the CPU for an index from 16 to 127,
// which no kernel makes: test/checks/relaxed-simd.test.js checks that.
import { Door } from './door.js';
import type { Family } from './engine.js';
import { checkKnownAnswers } from './known-answers.js';
import { relax } from './relax.js';
import { engineOfModule } from './wasm.js';
import { wasmFromText } from './wasm-text.js';

/**
 * Compiles a family with relaxed SIMD if the engine supports that and passes the self-test with it. Otherwise it
 * compiles the plain form.
 */
export function compileRelaxed(text: string, family: Family): object {
  const plain = wasmFromText(text);
  const relaxed = relax(plain);
  if (WebAssembly.validate(relaxed)) {
    try {
      const module = new WebAssembly.Module(relaxed);
      checkKnownAnswers(new Door(engineOfModule(module)), family);
      return module;
    } catch {
      // The plain form gives the same bytes. If it fails too, the caller reports that.
    }
  }
  return new WebAssembly.Module(plain);
}
