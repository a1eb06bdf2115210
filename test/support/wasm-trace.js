// Rewrites a wasm module so that it reports every condition, address, length and division operand.
import loadWabt from 'wabt';

const wabt = await loadWabt();
const FEATURES = { relaxed_simd: true };

export const disassemble = (binary) => wabt.readWasm(new Uint8Array(binary), FEATURES).toText({});

/** Instantiates a module's text, with more globals and exports. */
export function instantiateWith(text, additions) {
  const source = text.replace(/\)\s*$/, () => `${additions})`);
  return new WebAssembly.Instance(
    new WebAssembly.Module(wabt.parseWat('changed', source, FEATURES).toBinary({}).buffer),
  ).exports;
}

const TYPES = ['i32', 'i64', 'v128'];
const TRACE_TOP =
  'global.set $i32 global.get $i32 global.get $i32 global.get $digest i32.xor i32.const -1640531535 i32.mul i32.const 13 i32.rotl global.set $digest';
const under = (global, code) => `global.set $${global} ${code} global.get $${global}`;
const TRACE_TOP_64 = `global.set $wide global.get $wide global.get $wide i64.const 32 i64.shr_u i32.wrap_i64 ${TRACE_TOP} drop global.get $wide i32.wrap_i64 ${TRACE_TOP} drop`;

/** What goes before an instruction. `select` counts as a branch, since an engine may compile it to one. */
function traceFor(instruction) {
  const [type] = instruction.split('.');
  if (/^(if|br_if|br_table|select|call_indirect)$/.test(instruction)) return TRACE_TOP;
  if (/\.store|\.load\d+_lane/.test(instruction)) return under(type === 'i32' ? 'second' : type, TRACE_TOP);
  if (/\.load/.test(instruction)) return TRACE_TOP;
  if (instruction === 'memory.fill') return `${TRACE_TOP} ${under('third', under('second', TRACE_TOP))}`;
  if (instruction === 'memory.copy')
    return `${TRACE_TOP} ${under('third', `${TRACE_TOP} ${under('second', TRACE_TOP)}`)}`;
  if (/^i32\.(div|rem)/.test(instruction)) return `${TRACE_TOP} ${under('second', TRACE_TOP)}`;
  if (/^i64\.(div|rem)/.test(instruction)) return `${TRACE_TOP_64} ${under('i64', TRACE_TOP_64)}`;
  if (/^(f32|f64|memory|table|return_call)/.test(instruction)) throw new Error(`no rule for ${instruction}`);
  return '';
}

/** The instance's `digest` export sums up all that it has reported. */
export function instantiateTraced(text) {
  const globals = [
    ...TYPES.map((type) => [type, type]),
    ['second', 'i32'],
    ['third', 'i32'],
    ['wide', 'i64'],
    ['digest', 'i32'],
  ].map(([name, type]) => `(global $${name} (mut ${type}) (${type}.const ${type === 'v128' ? 'i64x2 0 0' : 0}))`);
  const traced = text.replace(/^ {4,}([a-z][\w.]*)/gm, (line, instruction) => `${traceFor(instruction)} ${line}`);
  return instantiateWith(traced, `${globals.join(' ')} (export "digest" (global $digest))`);
}
