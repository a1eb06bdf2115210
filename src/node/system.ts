// The file system by plain descriptors. They cost less than FileHandles, and a socket can take one over.
import * as fs from 'node:fs';
import { promisify } from 'node:util';

export const open = /* @__PURE__ */ promisify(fs.open);
export const close = /* @__PURE__ */ promisify(fs.close);
export const fstat: (descriptor: number) => Promise<fs.Stats> = /* @__PURE__ */ promisify(fs.fstat);
export const lstat = /* @__PURE__ */ promisify(fs.lstat);
export const read = /* @__PURE__ */ promisify(fs.read);
export const writev = /* @__PURE__ */ promisify(fs.writev);
export const ftruncate = /* @__PURE__ */ promisify(fs.ftruncate);
export const fdatasync = /* @__PURE__ */ promisify(fs.fdatasync);
export const fsync = /* @__PURE__ */ promisify(fs.fsync);
export const rename = /* @__PURE__ */ promisify(fs.rename);

export function ignore(): undefined {}

export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

/** On Windows, some versions of Node give a path and a descriptor different devices. */
export const isSameFile = (a: fs.Stats, b: fs.Stats): boolean =>
  a.ino === b.ino && (a.dev === b.dev || process.platform === 'win32');

/** An open file. Its number is never used after `close`, when the system may have given it to another file. */
export class Descriptor {
  readonly #number: number;
  readonly #calls = new Set<Promise<unknown>>();
  #closing: Promise<void> | undefined;

  constructor(number: number) {
    this.#number = number;
  }

  /** For use at once. */
  get number(): number {
    if (this.#closing) throw Object.assign(new Error('EBADF: the file is closed'), { code: 'EBADF' });
    return this.#number;
  }

  async use<Result>(call: (number: number) => Promise<Result>): Promise<Result> {
    const result = call(this.number);
    this.#calls.add(result);
    try {
      return await result;
    } finally {
      this.#calls.delete(result);
    }
  }

  /** Waits for the calls under way. */
  close(): Promise<void> {
    this.#closing ??= Promise.allSettled(this.#calls).then(() => close(this.#number));
    return this.#closing;
  }
}
