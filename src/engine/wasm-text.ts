// Encodes a wasm module as ASCII, for a bundle. The most common bytes take one character and the rest take two. After
// gzip, that is a tenth smaller than hex.
const FIRST_CODE = 40;
const DIGITS = 74;
/** Brings 0xfd, which begins every SIMD instruction, among the small numbers. */
const SHIFT = 3;

export function wasmToText(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => {
    const value = (byte + SHIFT) & 255;
    const digits = value < DIGITS ? [value] : [DIGITS - 1 + Math.floor(value / DIGITS), value % DIGITS];
    return String.fromCharCode(...digits.map((digit) => FIRST_CODE + digit));
  }).join('');
}

export function wasmFromText(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let at = 0; at < text.length; ) {
    let value = text.charCodeAt(at++) - FIRST_CODE;
    if (value >= DIGITS) value = (value - DIGITS + 1) * DIGITS + text.charCodeAt(at++) - FIRST_CODE;
    bytes[length++] = value - SHIFT;
  }
  return bytes.subarray(0, length);
}

export const compileText = (text: string): object => new WebAssembly.Module(wasmFromText(text));
