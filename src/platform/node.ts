// `#platform` in Node. It relies on no web global, since Jest's jsdom hides some of them.
import { causeOf, SnowmeltError } from '../errors.js';
import { ADDON_FILE } from '../generated/addon.js';
import type { Addon, StreamClasses } from './types.js';

/** Loads a built-in module on first use. Importing node:crypto alone would take longer than the rest of start-up. */
const builtin: typeof process.getBuiltinModule = (id: string) => {
  if (typeof process.getBuiltinModule === 'function') return process.getBuiltinModule(id);
  throw new SnowmeltError(
    'UNSUPPORTED',
    'This version of Node lacks process.getBuiltinModule. Use Node 20.19, or 22.3 or later.',
  );
};

export const MAY_HAVE_ADDON: boolean = true;
export const WASM_IS_IMPORTED: boolean = false;
export const HAS_WEB_WORKERS: boolean = false;

/**
 * Checks a Deno permission without prompting. Using a permission that was not granted would make Deno stop and ask its
 * user.
 */
function isPermitted(name: 'ffi' | 'env' | 'sys', variable?: string): boolean {
  const { Deno } = globalThis as { Deno?: { permissions: { querySync(request: object): { state: string } } } };
  return Deno === undefined || Deno.permissions.querySync({ name, variable }).state === 'granted';
}

function loadPrebuild(target: string): Addon | string {
  try {
    const { dirname, join } = builtin('node:path');
    const here = dirname(builtin('node:url').fileURLToPath(import.meta.url));
    const module = { exports: {} };
    process.dlopen(module, join(here, '..', '..', 'prebuilds', target, ADDON_FILE));
    return 'backends' in module.exports ? (module.exports as Addon) : 'this host lacks a function of Node-API 8';
  } catch (error) {
    return `the addon did not load (${causeOf(error)})`;
  }
}

/**
 * Returns the addon, or the reason why it cannot load. Trying the glibc build and then the musl build is faster than
 * detecting the C library.
 */
export function loadAddon(): Addon | string {
  if (!isPermitted('ffi')) return 'the addon needs --allow-ffi';
  const target = `${process.platform}-${process.arch}`;
  const addon = loadPrebuild(target);
  const onMusl = typeof addon === 'string' && process.platform === 'linux' ? loadPrebuild(`${target}-musl`) : addon;
  return typeof onMusl === 'string' ? addon : onMusl;
}

/** Reads an environment variable. Returns undefined if it is unset or empty, or if Deno does not permit reading it. */
export function setting(name: string): string | undefined {
  return (isPermitted('env', name) && process.env[name]) || undefined;
}

export function coreCount(): number {
  return builtin('node:os').availableParallelism();
}

/** The most memory that this process could ever use, in bytes: the machine's, or its container's. */
export function memoryLimit(): number {
  const limits = isPermitted('sys') ? [builtin('node:os').totalmem(), process.constrainedMemory?.()] : [];
  return Math.min(...limits.map((limit) => limit || Number.POSITIVE_INFINITY));
}

/** The memory that this process uses now, in bytes. */
export function memoryInUse(): number {
  try {
    return process.memoryUsage.rss();
  } catch {
    // On Linux, reading the memory use fails if no file descriptor is free.
    return Number.POSITIVE_INFINITY;
  }
}

const END_MARK = '\0end of the Blob\x01';

/**
 * Whether `blob.size` is the Blob's real size. Node keeps only 32 bits of a file's size, so a Blob of 4 GiB or more
 * holds more than `size` says. To detect that, this appends a marker and checks that the marker starts at `size`. It
 * never slices past 32 bits, which would crash the process. Neither appending nor slicing reads the data.
 */
export async function hasTrueSize(blob: Blob): Promise<boolean> {
  const { Blob } = builtin('node:buffer');
  // Bun and Deno have their own Blob classes, whose sizes are right.
  if (!(blob instanceof Blob) || 'Bun' in globalThis || 'Deno' in globalThis) return true;
  const { size } = blob;
  return size + END_MARK.length < 2 ** 32 && (await new Blob([blob, END_MARK]).slice(size).text()) === END_MARK;
}

export function startWorker(_source: string): Worker | undefined {
  return undefined;
}

/** Cached, because Node's global `Buffer` is a getter. */
let bufferPrototype: object | undefined;

/** Whether arrays with this prototype run only built-in code. */
export function isBuiltIn(prototype: unknown): boolean {
  if (prototype === Uint8Array.prototype) return true;
  bufferPrototype ??= Buffer.prototype;
  return prototype === bufferPrototype;
}

/** Unlike `Buffer.from`, leaves no copy in the pool that small buffers share. TextEncoder is slow to load. */
export function encodeUtf8(text: string): Uint8Array {
  const bytes = new Uint8Array(Buffer.byteLength(text));
  Buffer.from(bytes.buffer).write(text);
  return bytes;
}

/** Below this length, zeroing a new array is faster than making the extra Buffer object. */
const MIN_UNCLEARED_BYTES = 4096;

export function allocateUncleared(length: number): Uint8Array<ArrayBuffer> {
  if (length < MIN_UNCLEARED_BYTES) return new Uint8Array(length);
  const { buffer } = Buffer.allocUnsafeSlow(length);
  return buffer instanceof ArrayBuffer ? new Uint8Array(buffer) : new Uint8Array(length);
}

export function fillRandom(bytes: Uint8Array<ArrayBuffer>): void {
  builtin('node:crypto').randomFillSync(bytes);
}

export function subtleCrypto(): SubtleCrypto | undefined {
  return builtin('node:crypto').webcrypto.subtle as SubtleCrypto;
}

/** Does nothing: Node always has Web Streams, and checking for them would load them. */
export function checkStreams(): void {}

export function streamClasses(): StreamClasses {
  const hasGlobals = typeof ReadableStream !== 'undefined' && typeof WritableStream !== 'undefined';
  return hasGlobals ? globalThis : (builtin('node:stream/web') as unknown as StreamClasses);
}

/**
 * Lets timers and I/O run, and never fails. It uses a message, because fake timers in tests can block `setImmediate`
 * but not messages.
 */
export function nextTurn(): Promise<void> {
  return new Promise<void>((resolve) => {
    // Node's global MessageChannel loads faster than node:worker_threads. In other runtimes, the global's ports have no
    // `once`. Setting `onmessage` instead would make Node load fetch.
    const home = 'once' in Object(globalThis.MessagePort?.prototype) ? globalThis : builtin('node:worker_threads');
    const { port1, port2 } = new (home as typeof import('node:worker_threads')).MessageChannel();
    port1.once('message', () => {
      port1.close();
      resolve();
    });
    port2.postMessage(0);
  }).catch(() => new Promise((resolve) => builtin('node:timers').setImmediate(resolve)));
}
