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

/** Wasm memory cannot shrink, so the whole instance is dropped afterwards. */
function insideInstance(instance: WasmExports, length: number): Arena {
  const address = instance.memory.grow(Math.ceil(length / PAGE_BYTES)) * PAGE_BYTES;
  const bytes = new Uint8Array(instance.memory.buffer, address, length);
  return {
    door: new Door({ ...wasmEngine(() => instance), runOn: (data) => instance.run(data.byteOffset) }),
    bytes,
    release: (start, usedEnd) => wipe(bytes.subarray(start, usedEnd)),
  };
}

export function noRoomFor(length: number, cause?: unknown): SnowmeltError {
  const message = `The work factor needs ${Math.round(length / 2 ** 20)} MiB of memory, which cannot be had here.`;
  return new SnowmeltError('LIMIT_EXCEEDED', message, { cause });
}

export function openArena(door: Door, length: number): Arena {
  const { instantiate } = door.engine;
  try {
    return instantiate ? insideInstance(instantiate(), length) : besideAddon(door, length);
  } catch (cause) {
    throw noRoomFor(length, cause);
  }
}
