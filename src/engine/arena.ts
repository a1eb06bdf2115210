import { SnowmeltError } from '../errors.js';
import { wipe } from '../secrets.js';
import { Door } from './door.js';
import type { WasmExports } from './engine.js';
import { wasmEngine } from './wasm.js';

/** Memory of its own for one large computation, which `runPiece` behind this door works on where it lies. */
export interface Arena {
  readonly door: Door;
  readonly bytes: Uint8Array;
  /** Wipes from `start` to `usedEnd`. Nothing from `start` on may be used again. */
  release(start: number, usedEnd: number): void;
}

const PAGE_BYTES = 65536;

type Resizable = ArrayBuffer & { resize?(length: number): void };

/** Shrinking a resizable buffer returns its pages at once, without waiting for the collector. */
function besideAddon(door: Door, length: number): Arena {
  const buffer: Resizable = Reflect.construct(ArrayBuffer, [length, { maxByteLength: length }]);
  const bytes = new Uint8Array(buffer);
  function release(start: number, usedEnd: number): void {
    wipe(bytes.subarray(start, usedEnd));
    // Shrinking writes to every page that it drops, so untouched ones are left to the collector.
    if (usedEnd === buffer.byteLength) buffer.resize?.(start);
  }
  return { door, bytes, release };
}

/** By door, the last wasm arena that was wiped, for as long as the collector leaves it. */
const spares = /* @__PURE__ */ new WeakMap<Door, WeakRef<Arena>>();

/** Wasm memory cannot shrink, so the instance is left to the collector, unless the next in line can use it first. */
function insideInstance(door: Door, instantiate: () => WasmExports, length: number): Arena {
  const spare = spares.get(door)?.deref();
  spares.delete(door);
  if (spare?.bytes.length === length) return spare;

  const instance = instantiate();
  const address = instance.memory.grow(Math.ceil(length / PAGE_BYTES)) * PAGE_BYTES;
  const arena: Arena = {
    door: new Door({ ...wasmEngine(() => instance), runOn: (data) => instance.run(data.byteOffset) }),
    bytes: new Uint8Array(instance.memory.buffer, address, length),
    release(start, usedEnd) {
      wipe(arena.bytes.subarray(start, usedEnd));
      if (start === 0 && typeof WeakRef === 'function') spares.set(door, new WeakRef(arena));
    },
  };
  return arena;
}

export function noRoomFor(length: number, cause?: unknown): SnowmeltError {
  const message = `The work factor needs ${Math.round(length / 2 ** 20)} MiB of memory, which cannot be had here.`;
  return new SnowmeltError('LIMIT_EXCEEDED', message, { cause });
}

export function openArena(door: Door, length: number): Arena {
  const { instantiate } = door.engine;
  try {
    return instantiate ? insideInstance(door, instantiate, length) : besideAddon(door, length);
  } catch (cause) {
    throw noRoomFor(length, cause);
  }
}
