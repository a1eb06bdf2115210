// Changes to the built wasm that keep its meaning, and suit V8. They run last, because wasm-opt would undo them.
import loadWabt from 'wabt';
import { relax } from '../../src/engine/relax.js';

const wabt = await loadWabt();

/** Declares vector locals in a function's text, and runs `prologue` before its body. */
function withLocals(text: string, names: readonly string[], prologue = ''): string {
  const locals = names.map((name) => `(local ${name} v128)`).join(' ');
  return text.replace(/^\(func .*\n( *\(local .*\n)*/, (head) => `${head}${locals}\n${prologue}\n`);
}

/**
 * V8 14 builds a vector constant anew, in four instructions, wherever it is written, even inside a loop. One that is
 * set once stays in a register or on the stack. Zero costs nothing to build.
 */
function hoistConstants(text: string): string {
  const CONSTANT = /v128\.const i32x4(?!( 0x0{8}){4})( 0x\w{8}){4}/g;
  const constants = [...new Set(text.match(CONSTANT))];
  if (constants.length === 0) return text;
  const nameOf = (constant: string): string => `$constant${constants.indexOf(constant)}`;
  return withLocals(
    text.replace(CONSTANT, (constant) => `local.get ${nameOf(constant)}`),
    constants.map(nameOf),
    constants.map((constant) => `${constant} local.set ${nameOf(constant)}`).join('\n'),
  );
}

const COPY_TABLE = [
  'local.set $indices local.tee $table local.get $table',
  'i8x16.shuffle 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15',
  'local.get $indices',
].join(' ');

/**
 * On x86 CPUs without AVX, V8's baseline compiler (in Node 20, for one) gets a swizzle wrong when its table is needed
 * again: it copies the table over the indices. A shuffle that changes nothing gives it a table that it may overwrite,
 * and optimising compilers drop that shuffle.
 */
function guardSwizzles(text: string): string {
  if (!text.includes('i8x16.swizzle')) return text;
  return withLocals(text, ['$table', '$indices']).replaceAll('i8x16.swizzle', () => `${COPY_TABLE} i8x16.swizzle`);
}

/** Emscripten's own, whose names would only take room. */
const UNUSED_EXPORT = /\(export "(_|emscripten)\w+" \(\w+ \d+\)\)/g;

const assemble = (text: string): Uint8Array =>
  wabt.parseWat('rewritten', text, { relaxed_simd: true }).toBinary({}).buffer;

/** Puts a `nop` before each swizzle, and checks that `relax` then changes those instructions and no other byte. */
function assembleRelaxable(text: string): Uint8Array {
  const plain = assemble(text.replaceAll('i8x16.swizzle', 'nop i8x16.swizzle'));
  const relaxed = assemble(text.replaceAll('i8x16.swizzle', 'i8x16.relaxed_swizzle'));
  if (Buffer.compare(relax(plain), relaxed) !== 0) throw new Error('Other bytes of this module look like a swizzle.');
  return plain;
}

export function rewriteForV8(binary: Uint8Array, isRelaxable = false): Uint8Array {
  const text = wabt
    .readWasm(new Uint8Array(binary), {})
    .toText({})
    .replace(UNUSED_EXPORT, '')
    .split(/(?<=^ {2})(?=\(func )/m)
    .map(hoistConstants)
    .map(guardSwizzles)
    .join('');
  return isRelaxable ? assembleRelaxable(text) : assemble(text);
}
