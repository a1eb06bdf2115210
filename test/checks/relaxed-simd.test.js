// A relaxed swizzle gives the same result on every CPU only if no index is from 16 to 127.
import { describe, expect, test } from 'vitest';
import { RELAXED_FAMILIES } from '../../scripts/lib/exports.js';
import { WINDOW_AT } from '../../src/generated/layout.js';
import { plainForm, relaxedForm } from '../support/relaxed-simd.js';
import { recordRequests, withOtherSecrets } from '../support/transcript.js';
import { disassemble, instantiateWith } from '../support/wasm-trace.js';

const recorded = recordRequests();
const SWIZZLE = /i8x16\.relaxed_swizzle/g;
const FIFTEENS = 'v128.const i64x2 0x0f0f0f0f0f0f0f0f 0x0f0f0f0f0f0f0f0f';

/** Runs every request of a family. Gives each swizzle in the module's text 0 if it never ran, 2 if it got an index from 16 to 127, and else 1. */
function watchIndices(family, text) {
  const sites = [];
  const watched = text.replace(SWIZZLE, (swizzle) => {
    const site = `$site${sites.length}`;
    sites.push(`(global ${site} (mut i32) (i32.const 0)) (export "${site}" (global ${site}))`);
    // Read as signed, only those indices are above 15.
    const verdict = `global.get $indices ${FIFTEENS} i8x16.gt_s v128.any_true i32.const 1 i32.add`;
    return `global.set $indices ${verdict} global.get ${site} i32.or global.set ${site} global.get $indices ${swizzle}`;
  });
  const instance = instantiateWith(watched, `(global $indices (mut v128) (v128.const i64x2 0 0)) ${sites.join(' ')}`);
  const bytes = new Uint8Array(instance.memory.buffer, instance.workspace());
  for (const { header, input } of withOtherSecrets(
    recorded.filter(({ algorithm }) => algorithm.family === family),
  ).flat()) {
    bytes.set(header);
    bytes.set(input, WINDOW_AT);
    instance.run();
  }
  return sites.map((_, i) => Math.min(instance[`$site${i}`].value, 2));
}

describe.each(RELAXED_FAMILIES)('the relaxed form of %s.wasm', (family) => {
  const text = disassemble(relaxedForm(family));

  test('differs from the plain form only in its swizzles', () => {
    const plain = disassemble(plainForm(family));
    expect(plain).not.toMatch(/relaxed/);
    expect(text).toBe(plain.replace(/nop\s+i8x16\.swizzle/g, 'i8x16.relaxed_swizzle'));
  });

  test('runs every swizzle, and gives none an index from 16 to 127', () => {
    expect(new Set(watchIndices(family, text))).toEqual(new Set([1]));
  });

  test('would be caught with such an index', () => {
    const planted = text.replace('i8x16.relaxed_swizzle', 'drop v128.const i64x2 0 16 $&');
    expect(watchIndices(family, planted)[0]).toBe(2);
  });
});
