import { SnowmeltError } from '../errors.js';
import type { Backend } from './backends.js';
import { Core } from './core.js';
import type { Family } from './engine.js';
import { type WasmExports, wasmEngine } from './wasm.js';

/** Memory of its own for one large computation, which `core.runPiece` works on where it lies. */
export interface Arena {
  readonly core: Core;
  readonly bytes: Uint8Array;
  /** Wipes from `start` to `usedEnd`. Nothing from `start` on may be used again. */
  release(start: number, usedEnd: number): void;
}

/** A request's length has 32 bits. */
const MAX_BYTES = 2 ** 31;
const PAGE_BYTES = 65536;

type Resizable = ArrayBuffer & { resize?(length: number): void };

/** Shrinking a resizable buffer returns its pages at once, without waiting for the collector. */
function besideAddon(core: Core, length: number): Arena {
  const buffer: Resizable = Reflect.construct(ArrayBuffer, [length, { maxByteLength: length }]);
  const bytes = new Uint8Array(buffer);
  function release(start: number, usedEnd: number): void {
    bytes.fill(0, start, usedEnd);
    // Shrinking writes to every page that it drops, so untouched ones are left to the collector.
    if (usedEnd === buffer.byteLength) buffer.resize?.(start);
  }
  return { core, bytes, release };
}

/** Wasm memory cannot shrink, so the whole instance is dropped afterwards. */
function insideInstance(instance: WasmExports, length: number): Arena {
  const address = instance.memory.grow(Math.ceil(length / PAGE_BYTES)) * PAGE_BYTES;
  const bytes = new Uint8Array(instance.memory.buffer, address, length);
  const runOn = (input: Uint8Array, output: Uint8Array): number =>
    instance.run((input.length > 0 ? input : output).byteOffset);
  return {
    core: new Core({ ...wasmEngine(instance), runOn }),
    bytes,
    release: (start, usedEnd) => bytes.fill(0, start, usedEnd),
  };
}

export function openArena(backend: Backend, family: Family, length: number): Arena {
  try {
    if (length > MAX_BYTES) throw new RangeError('The most is 2 GiB.');
    return backend.instantiate
      ? insideInstance(backend.instantiate(family), length)
      : besideAddon(backend.coreFor(family), length);
  } catch (cause) {
    throw new SnowmeltError(
      'LIMIT_EXCEEDED',
      `The work factor needs ${length / 2 ** 20} MiB of memory, which cannot be had here.`,
      { cause },
    );
  }
}
