// Where `transformFile` and `saveFile` write: a file that is replaced whole, or the user's own descriptor.
import { dirname } from 'node:path';
import { type Cancellation, throwIfAborted, unlessAborted } from '../input/signal.js';
import type { NextChunk } from '../streams/collect.js';
import { FileWriter } from './file-writer.js';
import { Descriptor, enlargePipe, fsync, ignore, open } from './system.js';
import type { Target } from './target.js';
import { createTemporaryFile } from './temporary-file.js';

type Write = (writer: FileWriter) => Promise<void>;

export async function writeChunks(next: NextChunk, writer: FileWriter, signal: AbortSignal): Promise<void> {
  for (let chunk = await next(); chunk; chunk = await next()) {
    writer.write(chunk);
    for (let wait = writer.room(); wait; wait = writer.room()) await unlessAborted(signal, () => wait);
  }
}

/** What came before a fault is still written, unless the work was cancelled. */
async function writeTo(file: Descriptor, cancellation: Cancellation, write: Write): Promise<void> {
  const writer = new FileWriter(file, cancellation);
  const drain = (): Promise<void> => unlessAborted(cancellation.signal, () => writer.drain());
  try {
    await write(writer);
    await drain();
  } finally {
    await drain().catch(ignore);
    writer.destroy();
  }
}

/** A target is replaced by a private temporary file, only if all went well. `confirm` is the last chance to refuse that. */
export async function writeOutput(
  output: Target | number,
  cancellation: Cancellation,
  write: Write,
  confirm?: (target: Target) => Promise<void>,
): Promise<void> {
  if (typeof output === 'number') {
    enlargePipe(output);
    return writeTo(new Descriptor(output, true), cancellation, write);
  }
  const creating = createTemporaryFile(output);
  const folder = open(dirname(output.path), 'r').then((number) => new Descriptor(number), ignore);
  try {
    const { file, commit } = await creating;
    await writeTo(file, cancellation, write);
    await file.use(fsync);
    await commit(async () => {
      await confirm?.(output);
      throwIfAborted(cancellation.signal);
    });
    // Makes the new name outlast a power cut. Windows and some file systems cannot, and the data is in place either way.
    await Promise.all([(await folder)?.use(fsync).catch(ignore), file.close(true)]);
  } finally {
    folder.then((opened) => opened?.close(true));
    await (await creating).release();
  }
}
