import { loadAddon, MAY_HAVE_ADDON, setting, WASM_IS_IMPORTED } from '#platform';
import { causeOf, SnowmeltError } from '../errors.js';
import { describe, invalid } from '../input/describe.js';
import type { Addon } from '../platform/types.js';
import { addonEngine } from './addon.js';
import { Door } from './door.js';
import type { Family, WasmExports } from './engine.js';
import { checkKnownAnswers } from './known-answers.js';
import { engineOfModule, wasmEngine } from './wasm.js';

/**
 * The name of a backend, which is one implementation of all the algorithms. Every backend gives the same bytes. Later
 * releases may add names.
 *
 * - `avx512`, `avx2`: the native addon, on x86-64.
 * - `neon`: the native addon, on AArch64 and ARMv7.
 * - `portable`: the native addon, in plain C.
 * - `wasm`: WebAssembly with SIMD, wherever the runtime and its content security policy allow it.
 * - `js`: plain JavaScript, after `import 'snowmelt/fallback'`. It is slow, and makes no claim to constant time.
 */
export type BackendName = 'avx512' | 'avx2' | 'neon' | 'portable' | 'wasm' | 'js';

const NAMES: readonly BackendName[] = ['avx512', 'avx2', 'neon', 'portable', 'wasm', 'js'];

export interface Backend {
  readonly name: BackendName;
  /** Whether the user selected it by name. If so, neither another backend nor WebCrypto may take over its work. */
  readonly isNamed: boolean;
  doorTo(family: Family): Door;
}

/** A backend that runs here, and its doors that have passed their known answers, by family. */
interface Opened {
  open(family: Family): Door;
  readonly doors: Door[];
}

/** A module with one function type that takes a v128, which only an engine with SIMD accepts. */
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 123, 0];

/** Each backend that was asked for, or why it cannot run. */
const opened = /* @__PURE__ */ new Map<BackendName, Opened | string>();
let addon: Addon | string | undefined;
let current: Backend | undefined;

function openWasm(): Opened | string {
  try {
    if (!WASM_IS_IMPORTED) new WebAssembly.Module(new Uint8Array(SIMD_PROBE));
  } catch (error) {
    return `WebAssembly with SIMD is missing or forbidden (${causeOf(error)}). Add 'wasm-unsafe-eval' to script-src, or import 'snowmelt/fallback' for slower plain JavaScript`;
  }
  return { open: (family) => new Door(engineOfModule(family.compile())), doors: [] };
}

/** How glibc, musl and macOS say that no file descriptor is free. */
const SHORTAGES = ['Too many open files', 'No file descriptors', 'errno=23', 'errno=24'];

/**
 * Whether the addon failed to load because no file descriptor was free. That is temporary, so neither the failure nor
 * the resulting choice of backend is cached.
 */
const isShortage = (outcome: unknown): boolean =>
  typeof outcome === 'string' && SHORTAGES.some((words) => outcome.includes(words));

/** The addon, or why there is none. */
export function theAddon(): Addon | string {
  if (addon === undefined || isShortage(addon)) addon = loadAddon();
  return addon;
}

function openNative(name: BackendName): Opened | string {
  const addon = theAddon();
  if (typeof addon === 'string') return addon;
  const features = addon.backends[name];
  if (features === undefined) return 'this CPU lacks its instructions';
  const door = new Door(addonEngine(addon, features));
  return { open: () => door, doors: [] };
}

function open(name: BackendName): Opened | string {
  if (name === 'js') return opened.get(name) ?? "it needs import 'snowmelt/fallback'";
  const backend =
    opened.get(name) ?? (name === 'wasm' ? openWasm() : MAY_HAVE_ADDON ? openNative(name) : (loadAddon() as string));
  // The constant keeps the addon's code out of a browser's bundle.
  if (!MAY_HAVE_ADDON || !isShortage(backend)) opened.set(name, backend);
  return backend;
}

/** Registers the js backend. A single instance holds every family. */
export function provideJs(instantiate: () => WasmExports): void {
  let door: Door | undefined;
  function openDoor(): Door {
    door ??= new Door(wasmEngine(instantiate));
    return door;
  }
  opened.set('js', { open: openDoor, doors: [] });
}

const runsHere = (name: BackendName): boolean => typeof open(name) !== 'string';

function backendOf(name: BackendName, isNamed: boolean): Backend {
  const found = open(name);
  if (typeof found === 'string') {
    const others = backends().join(', ') || 'none';
    throw new SnowmeltError('UNSUPPORTED', `The ${name} backend cannot run: ${found}. Backends that can: ${others}.`);
  }
  const { doors, open: openDoor } = found;
  /** The fallback backend, for the families that failed on this one. */
  let next: Backend | undefined;

  function firstUse(family: Family): Door {
    if (next) return next.doorTo(family);
    try {
      const door = openDoor(family);
      checkKnownAnswers(door, family);
      doors[family.index] = door;
      return door;
    } catch (cause) {
      const message = `The ${name} backend's ${family.name} module cannot be used: ${causeOf(cause)}.`;
      const nextName = isNamed ? undefined : NAMES.slice(NAMES.indexOf(name) + 1).find(runsHere);
      if (nextName === undefined) throw new SnowmeltError('UNSUPPORTED', message, { cause });
      next = backendOf(nextName, false);
      if (current === self) current = next;
      return next.doorTo(family);
    }
  }
  const self: Backend = { name, isNamed, doorTo: (family) => doors[family.index] ?? firstUse(family) };
  return self;
}

function named(argument: string, name: unknown): Backend {
  if (NAMES.includes(name as BackendName)) return backendOf(name as BackendName, true);
  throw invalid(argument, `one of ${NAMES.join(', ')}`, typeof name === 'string' ? `"${name}"` : describe(name));
}

function firstChoice(): Backend {
  const name = setting('SNOWMELT_BACKEND');
  return name ? named('SNOWMELT_BACKEND', name) : backendOf(NAMES.find(runsHere) ?? 'wasm', false);
}

export function currentBackend(): Backend {
  if (current) return current;
  const choice = firstChoice();
  if (!MAY_HAVE_ADDON || choice.isNamed || !isShortage(addon)) current = choice;
  return choice;
}

/**
 * Lists the backends that can run in this process or page, best first. You can pass any of them to `useBackend`. The
 * list is empty if none can run.
 *
 * @example
 * ```js
 * import { backends } from 'snowmelt';
 *
 * console.log(backends().includes('wasm')); // true
 * ```
 */
export function backends(): BackendName[] {
  return NAMES.filter(runsHere);
}

/**
 * Returns the name of the backend that new calls and objects use. By default it is the best one that can run here.
 * `useBackend`, or the environment variable `SNOWMELT_BACKEND` in Node, selects another.
 *
 * The default can change later. Each cipher family runs a self-test on first use, and if that fails, the next backend
 * takes over.
 *
 * @throws `UNSUPPORTED` if no backend can run, or if the one that `SNOWMELT_BACKEND` names cannot. `INVALID_ARGUMENT`
 * if `SNOWMELT_BACKEND` is not a backend's name.
 * @example
 * ```js
 * import { backend, backends } from 'snowmelt';
 *
 * console.log(backend() === backends()[0]); // true
 * ```
 */
export function backend(): BackendName {
  return currentBackend().name;
}

/**
 * Selects the backend for the calls and objects that follow. Existing objects keep theirs. You rarely need this,
 * because snowmelt picks the best backend by itself. It overrides the environment variable `SNOWMELT_BACKEND`.
 *
 * A backend that you select has no fallback: if a cipher family fails its self-test there, that cipher's calls throw
 * `UNSUPPORTED`. Selecting `'wasm'` also stops AES-GCM streams from using WebCrypto.
 *
 * @param name One of the names that `backends()` lists.
 * @throws `UNSUPPORTED` if that backend cannot run here; the message says why. `INVALID_ARGUMENT` for an unknown name.
 * @example
 * ```js
 * import { backend, useBackend } from 'snowmelt';
 *
 * useBackend('wasm');
 * console.log(backend()); // wasm
 * ```
 */
export function useBackend(name: BackendName): void {
  current = named('name', name);
}
