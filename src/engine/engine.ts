/** One wasm module's worth of algorithms. The build writes these into src/generated. */
export interface Family {
  /** In base64, or as a `WebAssembly.Module` where the runtime has compiled it. */
  readonly wasm: string | object;
}

export interface Algorithm {
  readonly family: Family;
  readonly id: number;
}

/** A way to run the C code: the addon, or a wasm instance. `run` and `runOn` return 0 for a wrong tag. */
export interface Engine {
  readonly workspace: Uint8Array;
  readonly features: number;
  /** Carries out the workspace's request in its window. */
  run(): number;
  /** The same on the caller's arrays, for an engine that can reach them. */
  readonly runOn: ((input: Uint8Array, output: Uint8Array) => number) | undefined;
  /** Clears the first `length` bytes of the workspace, and whatever else a run may have left. */
  wipe(length: number): void;
}
