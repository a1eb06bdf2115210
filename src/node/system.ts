// The file system by plain descriptors. They cost less than FileHandles, and a socket can take one over.
import * as fs from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { theAddon } from '../engine/backends.js';

const MAX_POLL_MS = 16;

type Callback<Result> = (error: NodeJS.ErrnoException | null, result?: Result) => void;

/** Not `promisify`, whose results change shape when a spy or a tracer has wrapped the function. */
function call<Result = void>(start: (callback: Callback<Result>) => void): Promise<Result> {
  return new Promise((resolve, reject) =>
    start((error, result) => (error ? reject(error) : resolve(result as Result))),
  );
}

/** Node's permission model refuses to sync, so there each write waits for the disk instead. */
const maySync = (): boolean => !('permission' in process);

export const open = (path: string, flags: string | number): Promise<number> =>
  call((done) => fs.open(path, flags, done));
const close = (number: number): Promise<void> => call((done) => fs.close(number, done));
export const fstat = (number: number): Promise<fs.Stats> => call((done) => fs.fstat(number, done));
export const lstat = (path: string): Promise<fs.Stats> => call((done) => fs.lstat(path, done));
export const rename = (from: string, to: string): Promise<void> => call((done) => fs.rename(from, to, done));
export const ftruncate = (number: number, length: number): Promise<void> =>
  call((done) => fs.ftruncate(number, length, done));
export const fsync = (number: number): Promise<void> =>
  call((done) => (maySync() ? fs.fsync(number, done) : done(null)));
export const fdatasync = (number: number): Promise<void> =>
  call((done) => (maySync() ? fs.fdatasync(number, done) : done(null)));

/** These two give the count of bytes. */
export const read = (number: number, buffer: Uint8Array, position: number | null): Promise<number> =>
  call((done) => fs.read(number, buffer, 0, buffer.length, position, done));
export const writev = (number: number, chunks: Uint8Array[], position: number | null): Promise<number> =>
  call((done) => fs.writev(number, chunks, position as number, done));

/** A new file that only its owner can read. `flags` say how it is created. */
export function createPrivate(path: string, flags: number): Promise<number> {
  const { O_WRONLY, O_SYNC = 0 } = fs.constants;
  return call((done) => fs.open(path, O_WRONLY | flags | (maySync() ? 0 : O_SYNC), 0o600, done));
}

/** The addon's negative errno, as one of Node's own errors from the file system. */
export function systemError(errno: number): NodeJS.ErrnoException {
  const [code, text] = getSystemErrorMap().get(errno) ?? ['UNKNOWN', 'unknown error'];
  return Object.assign(new Error(`${code}: ${text}`), { errno, code });
}

export function ignore(): undefined {}

export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

/** On Windows, some versions of Node give a path and a descriptor different devices. */
export const isSameFile = (a: fs.Stats, b: fs.Stats): boolean =>
  a.ino === b.ino && (a.dev === b.dev || process.platform === 'win32');

/** Waits for a descriptor that does not block, and for which the event loop cannot wait. */
export async function untilReady<Result>(attempt: () => Promise<Result>): Promise<Result> {
  for (let delay = 1; ; delay = Math.min(2 * delay, MAX_POLL_MS)) {
    try {
      return await attempt();
    } catch (error) {
      if (codeOf(error) !== 'EAGAIN') throw error;
      await new Promise((resolve) => setTimeout(resolve, delay));
    }
  }
}

/** Larger pipes need fewer switches between processes. Only Linux with the addon can make them so. */
export function enlargePipe(number: number): void {
  const addon = theAddon();
  if (typeof addon !== 'string') addon.enlargePipe(number);
}

/**
 * An open file. Its number is never used after `close`, when the system may have given it to another file.
 * One that `isBorrowed` is the user's, and stays open.
 */
export class Descriptor {
  readonly isBorrowed: boolean;
  readonly #number: number;
  readonly #calls = new Set<Promise<unknown>>();
  #closing: Promise<void> | undefined;

  constructor(number: number, isBorrowed = false) {
    this.isBorrowed = isBorrowed;
    this.#number = number;
  }

  /** For use at once. */
  get number(): number {
    if (this.#closing) throw Object.assign(new Error('EBADF: the file is closed'), { code: 'EBADF' });
    return this.#number;
  }

  async use<Result>(act: (number: number) => Promise<Result>): Promise<Result> {
    const result = act(this.number);
    this.#calls.add(result);
    try {
      return await result;
    } finally {
      this.#calls.delete(result);
    }
  }

  /** Waits for the calls under way, and never fails: a sync has reported any lost write before. */
  close(): Promise<void> {
    this.#closing ??= Promise.allSettled(this.#calls)
      .then(() => (this.isBorrowed ? undefined : close(this.#number)))
      .catch(ignore);
    return this.#closing;
  }
}
