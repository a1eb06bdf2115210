// From file to file through one of our own streams, past its Web Streams and in buffers that are used again.
import type { FileHandle } from 'node:fs/promises';
import type { Conversion } from '../streams/conversion.js';
import { Scratch } from '../streams/scratch.js';
import { FileWriter } from './file-writer.js';

/** Large enough to pay for the trips between threads, and small enough to stay in a cache. */
const READ_BYTES = 2 ** 20;
const MIN_READ_BYTES = 4096;

/** Reads in order, and so serves pipes too. */
async function feed(file: FileHandle, conversion: Conversion, scratch: Scratch): Promise<void> {
  const stats = await file.stat();
  let offset = 0;

  /** A file that has outgrown its size, like a pipe, could have any length. */
  const nextLength = (): number =>
    stats.isFile() && offset <= stats.size
      ? Math.min(READ_BYTES, Math.max(MIN_READ_BYTES, stats.size - offset))
      : READ_BYTES;

  async function read(buffer: Uint8Array): Promise<number> {
    const { bytesRead } = await file.read(buffer, 0, buffer.length, null);
    offset += bytesRead;
    return bytesRead;
  }

  function readAhead(): { buffer: Uint8Array; count: Promise<number>; release(): void } {
    const buffer = scratch.take(nextLength());
    const count = read(buffer);
    const giveBack = (): void => scratch.giveBack(buffer);
    count.catch(() => undefined);
    return { buffer, count, release: () => void count.then(giveBack, giveBack) };
  }

  let ahead: ReturnType<typeof readAhead> | undefined;
  try {
    for (let count: number | undefined; count !== 0; ) {
      count = ahead ? undefined : await conversion.readInto(nextLength(), read);
      if (count !== undefined) continue;

      // The calling thread will convert this, so the next read overlaps with it.
      const current = ahead ?? readAhead();
      ahead = undefined;
      try {
        count = await conversion.unlessStopped(current.count);
        if (count > 0 && !conversion.usesThreads) ahead = readAhead();
        const bytes = current.buffer.subarray(0, count);
        if (count > 0) await conversion.write(count, () => bytes);
      } finally {
        current.release();
      }
    }
  } finally {
    ahead?.release();
  }
}

export async function throughConversion(input: FileHandle, conversion: Conversion, output: FileHandle): Promise<void> {
  const scratch = new Scratch();
  const writer = new FileWriter(output, {
    onDone: (chunk) => scratch.giveBack(chunk),
    onFailure: (reason) => conversion.stop(reason),
  });
  conversion.sink = {
    allocate: (length) => scratch.take(length),
    emit: (bytes) => writer.push(bytes),
    room: () => writer.room(),
  };
  try {
    await feed(input, conversion, scratch);
    await conversion.close();
  } catch (error) {
    conversion.stop(error);
    throw error;
  } finally {
    scratch.wipe();
    await writer.end();
  }
}
