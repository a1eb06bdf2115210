// What `transformFile` reads, as a source: a file, a pipe or a device.
import { constants, type Stats } from 'node:fs';
import { tuning } from '../engine/threads/tuning.js';
import { Secrets } from '../secrets.js';
import { lease } from '../streams/budget.js';
import { fileChanged, isUnchanged } from './changes.js';
import { Descriptor, enlargePipe, ignore, open, read, stat, untilReady } from './system.js';

export interface Input {
  /** Returns the next piece, or undefined at the end. This is the `Source` for `pipe()`. */
  next(): Promise<Uint8Array | undefined>;
  /** Never fails, and never waits for a writer. */
  close(): Promise<void>;
}

/** For a file that gets none of the shared budget. */
const SMALL_READ_BYTES = 64 * 1024;
const PIPE_READ_BYTES = 256 * 1024;

/** Reads the next piece while the caller works on this one. It notices when a regular file is changed meanwhile. */
export class FileInput implements Input {
  readonly file: Descriptor;
  /** The file's attributes when it was opened. */
  readonly stats: Stats;
  readonly readBytes: number;
  readonly #endLease: (() => void) | undefined;
  readonly #secrets = new Secrets();
  /** Two buffers, which are used alternately. */
  readonly #buffers: Uint8Array[] = [];
  #position = 0;
  #ahead: Promise<Uint8Array> | undefined;

  constructor(file: Descriptor, stats: Stats) {
    [this.file, this.stats] = [file, stats];
    // A device or a virtual file, as in /proc, has no size. Asking for one byte more than the size detects the end in
    // the same read.
    const wanted = Math.min(tuning.file.readBytes, stats.size > 0 ? stats.size + 1 : SMALL_READ_BYTES);
    this.#endLease = wanted > SMALL_READ_BYTES ? lease(2 * wanted) : undefined;
    this.readBytes = this.#endLease ? wanted : Math.min(wanted, SMALL_READ_BYTES);
  }

  async next(): Promise<Uint8Array | undefined> {
    const piece = await this.readAhead();
    const { size } = this.stats;
    // A file that grows as fast as it is read would never end.
    if (piece.length === 0 || this.#position > size) this.checkUnchanged();
    if (piece.length === 0) return undefined;
    const isLast = this.#position === size && piece.length < this.readBytes;
    this.#ahead = isLast ? Promise.resolve(piece.subarray(0, 0)) : undefined;
    this.readAhead().catch(ignore);
    return piece;
  }

  readAhead(): Promise<Uint8Array> {
    this.#ahead ??= this.#read();
    return this.#ahead;
  }

  /** Drops what was read ahead. Only for a regular file that was opened by name. */
  async seek(position: number): Promise<void> {
    await this.#ahead;
    [this.#position, this.#ahead] = [position, undefined];
  }

  checkUnchanged(): void {
    if (this.stats.isFile() && !isUnchanged(this.stats, this.file.stats)) throw fileChanged();
  }

  async close(): Promise<void> {
    this.#endLease?.();
    const closing = this.file.close(this.stats.size < SMALL_READ_BYTES).then(() => this.#secrets.wipe());
    if (this.stats.isFile()) await closing;
  }

  async #read(): Promise<Uint8Array> {
    if (this.#buffers.length < 2) this.#buffers.push(this.#secrets.hold(new Uint8Array(this.readBytes)));
    const [buffer] = this.#buffers.reverse();
    const position = this.stats.isFile() && !this.file.isBorrowed ? this.#position : null;
    const length = await untilReady(() => this.file.use((number) => read(number, buffer, 0, buffer.length, position)));
    this.#position += length;
    return buffer.subarray(0, length);
  }
}

/** A pipe that the event loop watches. A blocking read could not be given up, and would keep the process from exiting. */
function watchedPipe(fd: number): Input {
  const secrets = new Secrets();
  const buffer = secrets.hold(new Uint8Array(PIPE_READ_BYTES));
  let ending: Promise<undefined> | undefined;
  let settle = ignore as (piece: unknown) => void;
  function callback(length: number): boolean {
    settle(buffer.subarray(0, length));
    // Pauses the socket, so that the buffer stays as it is.
    return false;
  }
  function end(error?: Error): void {
    ending ??= error ? Promise.reject(error) : Promise.resolve(undefined);
    ending.catch(ignore);
    settle(ending);
  }
  // node:net is loaded only now, since it would slow every start.
  const { Socket } = process.getBuiltinModule('node:net');
  const socket = new Socket({ fd, readable: true, writable: false, ...{ onread: { buffer, callback } } });
  socket.pause().on('end', end).on('error', end);
  return {
    next: () =>
      ending ??
      new Promise((resolve) => {
        settle = resolve as typeof settle;
        socket.resume();
      }),
    async close() {
      end(new Error('The pipe was closed.'));
      socket.destroy(); // Not secret.
      secrets.wipe();
    },
  };
}

/**
 * Whether the event loop can watch a pipe. Only Linux can watch a named pipe that has no writer yet; elsewhere a thread
 * of Node's pool waits for it. A worker thread cannot watch one either: at its exit it would close the socket's
 * descriptor a second time, when the number may belong to another file.
 */
const canWatch = (isStandardInput: boolean): boolean =>
  (isStandardInput || process.platform === 'linux') &&
  process.getBuiltinModule('node:worker_threads').isMainThread &&
  !('Bun' in globalThis || 'Deno' in globalThis);

/** A device or a pipe that can be watched is opened so that it does not block. */
async function openToRead(path: string): Promise<Descriptor> {
  const stats = await stat(path).catch(ignore);
  const mayBlock = !stats || stats.isFile() || !canWatch(false);
  return open(path, constants.O_RDONLY | (mayBlock ? 0 : constants.O_NONBLOCK));
}

export async function openInput(from: string | number): Promise<Input> {
  const file = typeof from === 'number' ? new Descriptor(from, true) : await openToRead(from);
  try {
    const { stats } = file;
    if (stats.isFIFO()) enlargePipe(file.number);
    // Windows does not report a pipe as a FIFO. A `net.Socket` closes its descriptor unless that is standard input, so
    // no other descriptor from the user is watched.
    const isPipe =
      stats.isFIFO() ||
      stats.isSocket() ||
      (process.platform === 'win32' && !stats.isFile() && !stats.isCharacterDevice());
    const isWatched = isPipe && canWatch(from === 0) && (from === 0 || !file.isBorrowed);
    return isWatched ? watchedPipe(file.number) : new FileInput(file, stats);
  } catch (error) {
    await file.close();
    throw error;
  }
}
