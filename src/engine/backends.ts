import { loadAddon, requestedBackend } from '#platform';
import { SnowmeltError } from '../errors.js';
import { describe, invalid } from '../input/describe.js';
import type { Addon } from '../platform/types.js';
import { addonEngine } from './addon.js';
import { Core } from './core.js';
import type { Family } from './engine.js';
import { instantiateWasm, type WasmExports, wasmEngine, wasmObstacle } from './wasm.js';

/** More names may be added. */
export type BackendName = 'avx512' | 'avx2' | 'neon' | 'portable' | 'wasm' | 'js';

const NAMES: readonly BackendName[] = ['avx512', 'avx2', 'neon', 'portable', 'wasm', 'js'];

export interface Backend {
  readonly name: BackendName;
  coreFor(family: Family): Core;
  /** A new copy of a family's module, where the backend has modules. */
  readonly instantiate?: (family: Family) => WasmExports;
}

/** Each backend that was asked for, or why it cannot run. */
const opened = /* @__PURE__ */ new Map<BackendName, Backend | string>();
let addon: Addon | string | undefined;
let current: Backend | undefined;

function openWasm(): Backend | string {
  const cores = new Map<Family, Core>();
  const coreFor = (family: Family): Core => {
    let core = cores.get(family);
    if (core === undefined) {
      core = new Core(wasmEngine(instantiateWasm(family)));
      cores.set(family, core);
    }
    return core;
  };
  return wasmObstacle() ?? { name: 'wasm', coreFor, instantiate: instantiateWasm };
}

function openNative(name: BackendName): Backend | string {
  addon ??= loadAddon();
  if (typeof addon === 'string') return addon;
  const features = addon.backends[name];
  if (features === undefined) return 'this CPU lacks its instructions';
  const core = new Core(addonEngine(addon, features));
  return { name, coreFor: () => core };
}

function open(name: BackendName): Backend | string {
  if (name === 'js') return opened.get(name) ?? "it needs import 'snowmelt/fallback'";
  const backend = opened.get(name) ?? (name === 'wasm' ? openWasm() : openNative(name));
  opened.set(name, backend);
  return backend;
}

/** One instance holds every family. */
export function provideJs(instantiate: () => WasmExports): void {
  let core: Core | undefined;
  function coreFor(): Core {
    core ??= new Core(wasmEngine(instantiate()));
    return core;
  }
  opened.set('js', { name: 'js', coreFor, instantiate });
}

const runsHere = (name: BackendName): boolean => typeof open(name) !== 'string';

function choose(argument: string, name: unknown): Backend {
  if (!NAMES.includes(name as BackendName)) {
    throw invalid(argument, `one of ${NAMES.join(', ')}`, typeof name === 'string' ? `"${name}"` : describe(name));
  }
  const backend = open(name as BackendName);
  if (typeof backend !== 'string') return backend;
  const others = backends().join(', ') || 'none';
  throw new SnowmeltError('UNSUPPORTED', `The ${name} backend cannot run: ${backend}. Backends that can: ${others}.`);
}

export function currentBackend(): Backend {
  current ??= choose('SNOWMELT_BACKEND', requestedBackend() ?? NAMES.find(runsHere) ?? 'wasm');
  return current;
}

/** The backends that run here, best first. */
export function backends(): BackendName[] {
  return NAMES.filter(runsHere);
}

/** The backend in use. */
export function backend(): BackendName {
  return currentBackend().name;
}

/** Picks the backend for calls and objects made from now on. */
export function useBackend(name: BackendName): void {
  current = choose('name', name);
}

export function coreFor(family: Family): Core {
  return currentBackend().coreFor(family);
}
