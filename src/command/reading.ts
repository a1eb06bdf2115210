// Reads a descriptor to its end, in memory that is used again: a piece is valid until the next one is asked for.
import { read, type Stats } from 'node:fs';
import type { OnReadOpts, Socket } from 'node:net';
import { promisify } from 'node:util';
import { IS_WINDOWS, ignore, isTerminal, STDIN } from './system.js';

export type Pieces = AsyncGenerator<Uint8Array<ArrayBuffer>, void>;

const FILE_READ_BYTES = 2 ** 20;
/** What a pipe holds on Linux, by default. */
const PIPE_READ_BYTES = 64 * 1024;
const PIPE_BUFFERS = 16;

const readInto = promisify(read);

/** Reads the next piece while the caller works on this one. It goes on from the descriptor's own position. */
async function* readFile(descriptor: number): Pieces {
  const buffers = [new Uint8Array(FILE_READ_BYTES), new Uint8Array(FILE_READ_BYTES)];
  function start(turn: number): Promise<Uint8Array<ArrayBuffer>> {
    const buffer = buffers[turn % 2];
    const reading = readInto(descriptor, buffer, 0, buffer.length, null);
    const piece = reading.then(({ bytesRead }) => buffer.subarray(0, bytesRead));
    piece.catch(ignore);
    return piece;
  }
  let next = start(0);
  try {
    for (let [turn, piece] = [1, await next]; piece.length > 0; piece = await next) {
      next = start(turn++);
      yield piece;
    }
  } finally {
    // The caller may close the descriptor now.
    await next.catch(ignore);
  }
}

/** For what may stay silent for long. A blocking read could not be given up, and the exit would wait for it. */
async function* readWatched(watch: (options: object) => Socket): Pieces {
  const buffers = Array.from({ length: PIPE_BUFFERS }, () => new Uint8Array(PIPE_READ_BYTES));
  const unread: Uint8Array<ArrayBuffer>[] = [];
  let [turn, wake] = [0, ignore as () => void];
  let ending: { error?: unknown } | undefined;
  const onread: OnReadOpts = {
    buffer: () => buffers[turn++ % PIPE_BUFFERS],
    callback(length, buffer) {
      unread.push((buffer as Uint8Array<ArrayBuffer>).subarray(0, length));
      wake();
      // False pauses the socket. One buffer is with the caller, and one is kept for the next read.
      return unread.length < PIPE_BUFFERS - 2;
    },
  };
  const end = (how: { error?: unknown }): void => {
    ending ??= how;
    wake();
  };
  const socket = watch({ onread })
    .on('end', () => end({}))
    .on('error', (error) => end({ error }));
  try {
    for (;;) {
      const piece = unread.shift();
      if (piece) yield piece;
      else if (ending?.error) throw ending.error;
      else if (ending) return;
      else {
        await new Promise<void>((resolve) => {
          wake = resolve;
          socket.resume();
        });
      }
    }
  } finally {
    socket.pause();
  }
}

/** macOS does not tell the event loop that a named pipe has ended, and Windows does not call a pipe one. */
function isWatchablePipe(descriptor: number, stats: Stats): boolean {
  if (IS_WINDOWS) return descriptor === STDIN && !stats.isFile() && !stats.isCharacterDevice();
  return (stats.isFIFO() || stats.isSocket()) && (descriptor === STDIN || process.platform === 'linux');
}

export function piecesOf(descriptor: number, stats: Stats): Pieces {
  if (isTerminal(descriptor)) {
    return readWatched((options) => new (process.getBuiltinModule('node:tty').ReadStream)(descriptor, options));
  }
  if (!isWatchablePipe(descriptor, stats)) return readFile(descriptor);
  const { Socket } = process.getBuiltinModule('node:net');
  return readWatched((options) => new Socket({ fd: descriptor, readable: true, writable: false, ...options }));
}
