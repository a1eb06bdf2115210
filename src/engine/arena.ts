import { SnowmeltError } from '../errors.js';
import type { Addon } from '../platform/types.js';
import { wipe } from '../secrets.js';
import { Door } from './door.js';
import type { WasmExports } from './engine.js';
import { wasmEngine } from './wasm.js';

/** Dedicated memory for one large computation. Inside a call through `door`, `runPiece` works on it in place. */
export interface Arena {
  readonly door: Door;
  readonly bytes: Uint8Array;
  /**
   * Wipes from `start` to `usedEnd`, and frees everything from `start` on. Call it with decreasing values of `start`,
   * ending with 0.
   */
  release(start: number, usedEnd: number): void;
}

const PAGE_BYTES = 65536;
/**
 * The largest arena that is kept for reuse: 128 MiB plus a table's head. That covers password hashes for logins, which
 * come one after another.
 */
export const MAX_KEPT_BYTES = 2 ** 27 + 2 ** 20;

type Resizable = ArrayBuffer & { resize?(length: number): void };

/**
 * The last wiped arena of each door, for reuse. A new arena costs page faults, and triggers a full garbage collection.
 */
const spares = /* @__PURE__ */ new WeakMap<Door, Pick<WeakRef<Arena>, 'deref'>>();

/**
 * With the addon, a released arena still occupies under 4 MiB, so one of up to `MAX_KEPT_BYTES` is kept permanently.
 * Any other arena is held weakly, so the garbage collector can free it.
 */
function keepSpare(owner: Door, arena: Arena): void {
  if (owner.engine.addon && arena.bytes.length <= MAX_KEPT_BYTES) spares.set(owner, { deref: () => arena });
  else if (typeof WeakRef === 'function') spares.set(owner, new WeakRef(arena));
}

/** `discard` frees what it can from `start` on, and says whether the arena could be used again. */
function arenaOf(
  owner: Door,
  { door, bytes }: Omit<Arena, 'release'>,
  discard: (start: number, usedEnd: number) => boolean,
): Arena {
  const arena: Arena = {
    door,
    bytes,
    release(start, usedEnd) {
      wipe(bytes.subarray(start, usedEnd));
      if (discard(start, usedEnd) && start === 0) keepSpare(owner, arena);
    },
  };
  return arena;
}

/**
 * An arena for the addon. Its pages are returned to the system without waiting for the garbage collector: by a system
 * call, or else by shrinking the buffer.
 */
function besideAddon(door: Door, addon: Addon, length: number): Arena {
  const buffer: Resizable = Reflect.construct(ArrayBuffer, [length, { maxByteLength: length }]);
  const bytes = new Uint8Array(buffer);
  addon.preferHugePages(bytes);
  return arenaOf(door, { door, bytes }, (start, usedEnd) => {
    if (addon.returnPages(bytes.subarray(start))) return true;
    // Shrinking writes to every page that it drops, so untouched ones are left to the collector.
    if (usedEnd === buffer.byteLength) buffer.resize?.(start);
    return false;
  });
}

/** Wasm memory cannot shrink, so the instance is left to the collector. */
function insideInstance(owner: Door, instantiate: () => WasmExports, length: number): Arena {
  // The js backend has no module, and its addresses are signed: past 2 GiB it would give wrong bytes.
  if (owner.engine.module === undefined && length > 2 ** 31 - 2 ** 20)
    throw new RangeError('Too large for plain JavaScript.');
  const instance = instantiate();
  const address = instance.memory.grow(Math.ceil(length / PAGE_BYTES)) * PAGE_BYTES;
  const door = new Door({ ...wasmEngine(() => instance), runOn: (data) => instance.run(data.byteOffset) });
  return arenaOf(owner, { door, bytes: new Uint8Array(instance.memory.buffer, address, length) }, () => true);
}

export function noRoomFor(length: number, why: string, cause?: unknown): SnowmeltError {
  const message = `The password hash needs ${Math.round(length / 2 ** 20)} MiB of memory, ${why}.`;
  return new SnowmeltError('LIMIT_EXCEEDED', message, { cause });
}

export function openArena(door: Door, length: number): Arena {
  const spare = spares.get(door)?.deref();
  spares.delete(door);
  if (spare?.bytes.length === length) return spare;
  const { addon, instantiate } = door.engine;
  try {
    return instantiate ? insideInstance(door, instantiate, length) : besideAddon(door, addon as Addon, length);
  } catch (cause) {
    throw noRoomFor(length, 'which could not be allocated', cause);
  }
}
