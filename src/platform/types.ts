/** What native/binding/addon.c exports. */
export interface Addon {
  readonly workspace: Uint8Array;
  /** The CPU features of each backend that runs here, best first. */
  readonly backends: Readonly<Record<string, number>>;
  run(): number;
  runOn(input: Uint8Array, output: Uint8Array): number;
}

export interface StreamClasses {
  readonly ReadableStream: typeof ReadableStream;
  readonly WritableStream: typeof WritableStream;
}
