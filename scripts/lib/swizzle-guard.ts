// On x86 CPUs without AVX, V8's baseline compiler (in Node 20, for one) gets a swizzle wrong when its table is
// needed again: it copies the table over the indices. A shuffle that changes nothing gives it a table that it may
// overwrite, and optimising compilers drop that shuffle. This runs last, because wasm-opt would drop it too.
import loadWabt from 'wabt';

const wabt = await loadWabt();

const COPY_TABLE = [
  'local.set $indices local.tee $table local.get $table',
  'i8x16.shuffle 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15',
  'local.get $indices',
].join(' ');

function guardFunction(text: string): string {
  if (!text.includes('i8x16.swizzle')) return text;
  return text
    .replace(/^\(func .*\n( +\(local .*\n)?/, (head) => `${head}(local $table v128) (local $indices v128)\n`)
    .replaceAll('i8x16.swizzle', () => `${COPY_TABLE} i8x16.swizzle`);
}

export function guardSwizzles(binary: Uint8Array): Uint8Array {
  const parts = wabt
    .readWasm(new Uint8Array(binary), {})
    .toText({})
    .split(/(?<=^ {2})(?=\(func )/m);
  return wabt.parseWat('guarded', parts.map(guardFunction).join('')).toBinary({}).buffer;
}
