// From file to file through one of our own streams, past its Web Streams and in buffers that are used again.
import { tuning } from '../engine/threads/tuning.js';
import type { Conversion } from '../streams/conversion.js';
import { Scratch } from '../streams/scratch.js';
import { convertMiddle } from './file-runs.js';
import { FileWriter } from './file-writer.js';
import type { Input } from './input.js';
import { InputFile } from './input-file.js';
import { type Descriptor, ignore } from './system.js';

interface Read {
  readonly position: number;
  /** Empty at the end. Rejects only for whoever waits for it. */
  readonly bytes: Promise<Uint8Array>;
  /** Gives its buffer back, as soon as the system is done with it. */
  release(): void;
}

function startRead(input: Input, position: number, scratch: Scratch): Read {
  const { readBytes } = tuning.file;
  const size = input instanceof InputFile ? input.stats.size : 0;
  // A pipe, or a file that has outgrown its size, could have any length. One byte more than is left shows the end.
  const buffer = scratch.take(size > 0 && position <= size ? Math.min(readBytes, size - position + 1) : readBytes);
  const bytes = input.read(buffer, position).then((length) => buffer.subarray(0, length));
  const settled = bytes.catch(ignore);
  return { position, bytes, release: () => void settled.then(() => scratch.giveBack(buffer)) };
}

/** Reads the next part while the conversion works on this one. */
async function feed(input: Input, conversion: Conversion, writer: FileWriter, scratch: Scratch): Promise<void> {
  let hasTriedMiddle = false;
  let next = startRead(input, 0, scratch);
  try {
    for (;;) {
      const [current, bytes] = [next, await conversion.unlessStopped(next.bytes)];
      if (bytes.length === 0) return;
      next = startRead(input, current.position + bytes.length, scratch);
      await conversion.write(bytes.length, () => bytes).finally(current.release);
      if (hasTriedMiddle || !(input instanceof InputFile) || !conversion.usesThreads) continue;

      hasTriedMiddle = true;
      const position = await convertMiddle(input, next.position, conversion, writer, scratch);
      if (position === next.position) continue;
      // Reads do not overlap, so that the last one says where the file ended.
      await next.bytes;
      next.release();
      next = startRead(input, position, scratch);
    }
  } finally {
    next.release();
  }
}

export async function throughConversion(input: Input, conversion: Conversion, output: Descriptor): Promise<void> {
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
