import { decodeBase64 } from '#platform';
import type { Engine, Family } from './engine.js';
import { WORKSPACE_BYTES } from './layout.js';

/** What native/binding/wasm.c exports. */
export interface WasmExports {
  readonly memory: WebAssembly.Memory;
  workspace(): number;
  run(address?: number): number;
  wipe(length: number): void;
}

/** A module with one function type that takes a v128, which only an engine with SIMD accepts. */
const SIMD_PROBE = 'AGFzbQEAAAABBQFgAXsA';

/** Why wasm cannot run here, if it cannot. */
export function wasmObstacle(): string | undefined {
  try {
    new WebAssembly.Module(decodeBase64(SIMD_PROBE));
    return undefined;
  } catch (error) {
    return `WebAssembly with SIMD is missing or forbidden (${(error as Error).message}). A content security policy must allow 'wasm-unsafe-eval'`;
  }
}

export function instantiateWasm(family: Family): WasmExports {
  return new WebAssembly.Instance(new WebAssembly.Module(decodeBase64(family.wasm))).exports as unknown as WasmExports;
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
