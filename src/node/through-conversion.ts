// From file to file through one of our own streams, past its Web Streams and in buffers that are used again.
import type { FileHandle } from 'node:fs/promises';
import { tuning } from '../engine/threads/tuning.js';
import type { Conversion } from '../streams/conversion.js';
import { Scratch } from '../streams/scratch.js';
import { convertMiddle, type Input } from './file-runs.js';
import { FileWriter } from './file-writer.js';

interface Read {
  readonly position: number;
  /** Rejects only for whoever waits for it. */
  readonly bytes: Promise<Uint8Array>;
  /** Whether it found the end of the file, once `bytes` has resolved. */
  isLast: boolean;
  /** Gives its buffer back, as soon as the system is done with it. */
  release(): void;
}

function startRead({ file, stats }: Input, position: number, scratch: Scratch): Read {
  const { readBytes } = tuning.file;
  // A pipe, or a file that has outgrown its size, could have any length. One byte more than is left shows the end.
  const left = stats.isFile() && stats.size > 0 && position <= stats.size ? stats.size - position : readBytes;
  const buffer = scratch.take(Math.min(readBytes, left + 1));
  const bytes = file.read(buffer, 0, buffer.length, stats.isFile() ? position : null).then(({ bytesRead }) => {
    read.isLast =
      bytesRead === 0 || (bytesRead < buffer.length && stats.isFile() && position + bytesRead === stats.size);
    return buffer.subarray(0, bytesRead);
  });
  const settled = bytes.catch(() => undefined);
  const read: Read = {
    position,
    bytes,
    isLast: false,
    release: () => void settled.then(() => scratch.giveBack(buffer)),
  };
  return read;
}

/** Reads the next part while the conversion works on this one. */
async function feed(input: Input, conversion: Conversion, writer: FileWriter, scratch: Scratch): Promise<void> {
  let mayConvertMiddle = input.stats.isFile();
  let next: Read | undefined = startRead(input, 0, scratch);
  try {
    while (next !== undefined) {
      const bytes = await conversion.unlessStopped(next.bytes);
      const current: Read = next;
      input.position += bytes.length;
      next = current.isLast ? undefined : startRead(input, input.position, scratch);
      try {
        if (bytes.length > 0) await conversion.write(bytes.length, () => bytes);
      } finally {
        current.release();
      }
      if (next === undefined || !mayConvertMiddle || !conversion.usesThreads) continue;

      mayConvertMiddle = false;
      await convertMiddle(input, conversion, writer, scratch);
      if (next.position === input.position) continue;
      next.release();
      next = startRead(input, input.position, scratch);
    }
  } finally {
    next?.release();
  }
}

export async function throughConversion(input: Input, conversion: Conversion, output: FileHandle): Promise<void> {
  const scratch = new Scratch();
  const writer = new FileWriter(output, {
    onDone: (chunk) => scratch.giveBack(chunk),
    onFailure: (reason) => conversion.stop(reason),
  });
  conversion.sink = {
    allocate: (length) => scratch.take(length),
    emit: (bytes) => writer.push(bytes),
    discard: (bytes) => scratch.giveBack(bytes),
    room: () => writer.room(),
  };
  try {
    await feed(input, conversion, writer, scratch);
    await conversion.close();
  } catch (error) {
    // At once, so that no run writes on.
    throw conversion.stop(error);
  } finally {
    scratch.wipe();
    await writer.end();
  }
}
