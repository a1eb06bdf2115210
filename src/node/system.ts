// The file system by plain descriptors. They cost less than FileHandles, and a socket can take one over.
import fs from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { theAddon } from '../engine/backends.js';

const MAX_POLL_MS = 16;

/**
 * A function of node:fs that gives a promise. node:fs/promises is slow to load, and the results of `promisify`
 * change shape when a spy or a tracer has wrapped the function.
 */
const promised =
  <Args extends unknown[], Result = void>(name: keyof typeof fs) =>
  (...args: Args): Promise<Result> =>
    new Promise((resolve, reject) => {
      const call = (name === 'realpath' ? fs.realpath.native : fs[name]) as (...all: unknown[]) => void;
      call(...args, (error: unknown, result: Result) => (error ? reject(error) : resolve(result)));
    });

/** Node's permission model refuses to sync, so there each write waits for the disk instead. */
const MAY_SYNC = !('permission' in process);

export const open = (...args: [path: string, flags: string | number, mode?: number]): Promise<Descriptor> =>
  promised<typeof args, number>('open')(...args).then((number) => new Descriptor(number));
export const stat = promised<[string], fs.Stats>('stat');
export const lstat = promised<[string], fs.Stats>('lstat');
export const readlink = promised<[string], string>('readlink');
export const realpath = promised<[string], string>('realpath');
export const rename = promised<[from: string, to: string]>('rename');
export const unlink = promised<[string]>('unlink');
export const ftruncate = promised<[number, length: number]>('ftruncate');
export const fsync = MAY_SYNC ? promised<[number]>('fsync') : async () => {};
export const fdatasync = MAY_SYNC ? promised<[number]>('fdatasync') : async () => {};
export const read = promised<[number, Uint8Array, start: 0, length: number, position: number | null], number>('read');
export const writev = promised<[number, Uint8Array[], position: number | null], number>('writev');
const close = promised<[number]>('close');

export const WRITE_FLAGS = fs.constants.O_WRONLY | (MAY_SYNC ? 0 : (fs.constants.O_SYNC ?? 0));

/** Loaded on first use, since it would slow every start. */
export const nodeStreams = (): typeof import('node:stream') => process.getBuiltinModule('node:stream');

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

/**
 * Retries an operation until it stops failing with EAGAIN. This polls a non-blocking descriptor that the event loop
 * cannot watch.
 */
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

/** Enlarges a pipe's buffer, which saves context switches. It works only on Linux with the addon. */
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

  /** The descriptor's number. Use it immediately and do not store it, since the file may be closed later. */
  get number(): number {
    if (this.#closing) throw Object.assign(new Error('EBADF: the file is closed'), { code: 'EBADF' });
    return this.#number;
  }

  /**
   * Synchronous, because the system has an open file's attributes cached, and a round trip to another thread costs far
   * more.
   */
  get stats(): fs.Stats {
    return fs.fstatSync(this.number);
  }

  async use<Result>(act: (number: number) => Promise<Result>): Promise<Result> {
    const result = act(this.number);
    this.#calls.add(result);
    return result.finally(() => this.#calls.delete(result));
  }

  /**
   * Waits for the calls in progress, and closes the file. It never fails, because an earlier sync has reported any lost
   * write. Pass `isQuick` if there is no data to flush or free; the file is then closed synchronously.
   */
  close(isQuick = false): Promise<void> {
    const closeNow = (): Promise<void> | void => (isQuick ? fs.closeSync(this.#number) : close(this.#number));
    this.#closing ??= Promise.allSettled(this.#calls)
      .then(this.isBorrowed ? ignore : closeNow)
      .catch(ignore);
    return this.#closing;
  }
}
