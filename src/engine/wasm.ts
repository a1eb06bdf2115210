import { decodeBase64, WASM_IS_IMPORTED } from '#platform';
import type { Engine, Family } from './engine.js';
import { WORKSPACE_BYTES } from './layout.js';

/** What native/binding/wasm.c exports. */
export interface WasmExports {
  readonly memory: { readonly buffer: ArrayBuffer; grow(pages: number): number };
  workspace(): number;
  run(address?: number): number;
  wipe(length: number): void;
}

/** A module with one function type that takes a v128, which only an engine with SIMD accepts. */
const SIMD_PROBE = 'AGFzbQEAAAABBQFgAXsA';

/** Why wasm cannot run here, if it cannot. */
export function wasmObstacle(): string | undefined {
  try {
    if (!WASM_IS_IMPORTED) new WebAssembly.Module(decodeBase64(SIMD_PROBE));
    return undefined;
  } catch (error) {
    return `WebAssembly with SIMD is missing or forbidden (${(error as Error).message}). Add 'wasm-unsafe-eval' to a content security policy's script-src, or add import 'snowmelt/fallback' for slower plain JavaScript`;
  }
}

export function instantiateWasm({ wasm }: Family): WasmExports {
  const module = typeof wasm === 'string' ? new WebAssembly.Module(decodeBase64(wasm)) : wasm;
  return new WebAssembly.Instance(module).exports as unknown as WasmExports;
}

export function wasmEngine({ memory, workspace, run, wipe }: WasmExports): Engine {
  return {
    workspace: new Uint8Array(memory.buffer, workspace(), WORKSPACE_BYTES),
    features: 0,
    run,
    runOn: undefined,
    wipe,
  };
}
