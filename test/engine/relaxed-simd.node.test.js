// Which form of a module the library picks. Each test gets a new copy of the library.
import { afterEach, describe, expect, test, vi } from 'vitest';
import { RELAXED_FAMILIES } from '../../scripts/lib/exports.js';
import { plainForm, relaxedForm } from '../support/relaxed-simd.js';

afterEach(() => vi.unstubAllGlobals());

/** The bytes of the module that serves the family, in an engine that compiles what `distort` makes of its input. */
async function chosenBytes(family, { validate = WebAssembly.validate, distort = (bytes) => bytes } = {}) {
  vi.resetModules();
  const { currentBackend, useBackend } = await import('../../src/engine/backends.js');
  const [algorithm] = Object.values(await import(`../../src/generated/${family}.ts`));
  class Module extends WebAssembly.Module {
    constructor(bytes) {
      super(distort(bytes));
      this.bytes = bytes;
    }
  }
  vi.stubGlobal(
    'WebAssembly',
    Object.create(WebAssembly, { Module: { value: Module }, validate: { value: validate } }),
  );
  useBackend('wasm');
  return Buffer.from(currentBackend().doorTo(algorithm.family).engine.module.bytes);
}

describe.each(RELAXED_FAMILIES)('%s in wasm', (family) => {
  const [plain, relaxed] = [plainForm(family), relaxedForm(family)].map((bytes) => Buffer.from(bytes));
  const ifRelaxed = (distort) => ({ distort: (bytes) => (relaxed.equals(bytes) ? distort() : bytes) });

  test('uses relaxed SIMD where the engine has it', async () => {
    expect((await chosenBytes(family)).equals(relaxed)).toBe(true);
  });

  test('uses plain SIMD where the engine lacks it', async () => {
    expect((await chosenBytes(family, { validate: () => false })).equals(plain)).toBe(true);
  });

  test('uses plain SIMD where the engine fails to compile relaxed SIMD', async () => {
    expect(
      (
        await chosenBytes(
          family,
          ifRelaxed(() => new Uint8Array(0)),
        )
      ).equals(plain),
    ).toBe(true);
  });

  test('uses plain SIMD where the engine computes relaxed SIMD wrongly', async () => {
    // Each relaxed swizzle becomes i32x4.add.
    const wrong = Buffer.from(relaxed.toString('latin1').replaceAll('\xfd\x80\x02', '\xfd\xae\x01'), 'latin1');
    expect(WebAssembly.validate(wrong)).toBe(true);
    expect(
      (
        await chosenBytes(
          family,
          ifRelaxed(() => wrong),
        )
      ).equals(plain),
    ).toBe(true);
  });
});
