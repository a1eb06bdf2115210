const NOP = 0x01;
const SIMD_PREFIX = 0xfd;
const SWIZZLE = 0x0e;
const RELAXED_SWIZZLE = [SIMD_PREFIX, 0x80, 0x02];

/**
 * Returns a copy of a wasm module in which each pair of `nop` and `i8x16.swizzle` is replaced by
 * `i8x16.relaxed_swizzle`, which has the same length. The build inserts those `nop`s, and checks that nothing else in
 * the module has the same three bytes.
 */
export function relax(plain: Uint8Array): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(plain);
  for (let at = bytes.indexOf(SWIZZLE); at >= 0; at = bytes.indexOf(SWIZZLE, at + 1)) {
    if (bytes[at - 2] === NOP && bytes[at - 1] === SIMD_PREFIX) bytes.set(RELAXED_SWIZZLE, at - 2);
  }
  return bytes;
}
