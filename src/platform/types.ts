/**
 * Sends a copy of the workspace's request to a thread. Returns the job's number, or undefined if no thread takes it.
 */
export type SendJob = (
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
  /** Gives most of a wiped array's memory back to the system. Returns 0 where that is not possible. */
  returnPages(bytes: Uint8Array): number;
  /** Returns 1 if the descriptor is an unnamed file that `nameFile` can give a name. */
  canNameFile(descriptor: number): number;
  /** Replaces any file at `path`. Both paths end in a zero byte. Returns 0, or the negative of an errno. */
  nameFile(descriptor: number, path: Uint8Array, sparePath: Uint8Array): number;
  /** Gives a pipe a larger buffer where the system allows it, and ignores any other descriptor. */
  enlargePipe(descriptor: number): void;
  openThreads(onDone: (job: number, status: number) => void): SendJob | undefined;
}

export interface StreamClasses {
  readonly ReadableStream: typeof ReadableStream;
  readonly WritableStream: typeof WritableStream;
}
