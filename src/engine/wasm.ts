import { WORKSPACE_BYTES } from '../generated/layout.js';
import type { Engine, WasmExports } from './engine.js';

/** `instantiate` may also give the js backend's stand-in for an instance; there is no `module` then. */
export function wasmEngine(instantiate: () => WasmExports, module?: object): Engine {
  const { memory, workspace, run, wipe } = instantiate();
  return {
    workspace: new Uint8Array(memory.buffer, workspace(), WORKSPACE_BYTES),
    features: 0,
    run,
    wipe,
    module,
    instantiate,
  };
}

export function engineOfModule(module: object): Engine {
  return wasmEngine(() => new WebAssembly.Instance(module).exports as unknown as WasmExports, module);
}
