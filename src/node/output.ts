// Where `transformFile` and `saveFile` write: a file that is replaced whole, or the user's own descriptor.
import { dirname } from 'node:path';
import { type Cancellation, throwIfAborted, unlessAborted } from '../input/signal.js';
import type { NextChunk } from '../streams/reading.js';
import { FileWriter } from './file-writer.js';
import { Descriptor, enlargePipe, fsync, ignore, open } from './system.js';
import type { Target } from './target.js';
import { replaceFile } from './temporary-file.js';

export async function writeChunks(next: NextChunk, writer: FileWriter, signal: AbortSignal): Promise<void> {
  for (let chunk = await next(); chunk; chunk = await next()) {
    writer.write(chunk);
    for (let wait = writer.room(); wait; wait = writer.room()) await unlessAborted(signal, () => wait);
  }
}

/**
 * Writes to a descriptor directly, or to a private temporary file that replaces the target only if everything
 * succeeded. `check` runs just before the replacement, and can prevent it by throwing.
 */
export async function writeOutput(
  target: Target | number,
  cancellation: Cancellation,
  write: (writer: FileWriter) => Promise<void>,
  check?: (target: Target) => Promise<void>,
): Promise<void> {
  async function fill(file: Descriptor): Promise<void> {
    const writer = new FileWriter(file, cancellation);
    try {
      await write(writer);
    } finally {
      // What came before a fault is still written, unless the work was cancelled.
      await unlessAborted(cancellation.signal, () => writer.drain()).catch(ignore);
      writer.destroy();
    }
    throwIfAborted(cancellation.signal);
    if (!file.isBorrowed) await file.use(fsync);
  }
  if (typeof target === 'number') {
    enlargePipe(target);
    return fill(new Descriptor(target, true));
  }
  const confirm = (): Promise<void> => Promise.resolve(check?.(target)).then(() => throwIfAborted(cancellation.signal));
  const folder = open(dirname(target.path), 'r').catch(ignore);
  try {
    await replaceFile({ target, fill, confirm });
    // Syncing the folder makes the rename survive a power cut. Windows and some file systems cannot do that. The error
    // is ignored, since the data is in place either way.
    await (await folder)?.use(fsync).catch(ignore);
  } finally {
    folder.then((opened) => opened?.close(true));
  }
}
