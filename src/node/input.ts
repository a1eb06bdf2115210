// Opens what `transformFile` reads: a file, a pipe or a device.
import { constants } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { isMainThread } from 'node:worker_threads';
import { InputFile } from './input-file.js';
import { PipeInput } from './pipe-input.js';
import { codeOf, Descriptor, fstat, ignore, open, read } from './system.js';

export interface Input {
  /** Fills the start of `buffer` from `position`, which is where the last read ended. Nothing read means the end. */
  read(buffer: Uint8Array, position: number): Promise<number>;
  /** Never fails, and never waits for a writer. */
  close(): Promise<void>;
}

/**
 * Only there can a pipe that has no writer yet be watched. Elsewhere a thread of Node's pool waits for it.
 * A worker thread would close the socket's descriptor a second time at its exit, when the number may be another file's.
 */
const canWatchPipes = (): boolean =>
  process.platform === 'linux' && isMainThread && !('Bun' in globalThis || 'Deno' in globalThis);

const DEVICE_POLL_MS = 10;

function deviceInput(file: Descriptor): Input {
  return {
    async read(buffer) {
      for (;;) {
        try {
          return await file.use((number) => read(number, buffer, null));
        } catch (error) {
          if (codeOf(error) !== 'EAGAIN') throw error;
          await sleep(DEVICE_POLL_MS);
        }
      }
    },
    close: async () => void file.close().catch(ignore),
  };
}

async function openToRead(path: string): Promise<number> {
  try {
    return await open(path, constants.O_RDONLY | (canWatchPipes() ? constants.O_NONBLOCK : 0));
  } catch (error) {
    // A file server holds a lease on it, and will let go.
    if (codeOf(error) === 'EAGAIN') return open(path, 'r');
    throw error;
  }
}

export async function openInput(path: string): Promise<Input> {
  const file = new Descriptor(await openToRead(path));
  try {
    const stats = await file.use(fstat);
    if (stats.isFile()) return new InputFile(file, stats);
    return stats.isFIFO() && canWatchPipes() ? new PipeInput(file.number) : deviceInput(file);
  } catch (error) {
    await file.close().catch(ignore);
    throw error;
  }
}
