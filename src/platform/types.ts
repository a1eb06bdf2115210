/** Hands a copy of the workspace's request to a thread. Returns the errand's slot, or nothing if no thread takes it. */
export type SendErrand = (
  input: Uint8Array,
  output: Uint8Array,
  threadLimit: number,
  files?: Float64Array,
) => number | undefined;

/** What native/binding/addon.c exports. */
export interface Addon {
  readonly workspace: Uint8Array;
  /** The CPU features of each backend that runs here, best first. */
  readonly backends: Readonly<Record<string, number>>;
  run(): number;
  runOn(input: Uint8Array, output: Uint8Array): number;
  preferHugePages(bytes: Uint8Array): void;
  /** Gives most of a wiped array's memory back to the system. 0 where that cannot be done. */
  returnPages(bytes: Uint8Array): number;
  /** 1 if the descriptor is a file without a name, to which `nameFile` can give one. */
  canNameFile(descriptor: number): number;
  /** Replaces any file at `path`. Both paths end in a zero byte. Returns 0, or the negative of an errno. */
  nameFile(descriptor: number, path: Uint8Array, sparePath: Uint8Array): number;
  openThreads(onDone: (slot: number, status: number) => void): SendErrand | undefined;
}

export interface StreamClasses {
  readonly ReadableStream: typeof ReadableStream;
  readonly WritableStream: typeof WritableStream;
}
