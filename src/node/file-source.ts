import { constants } from 'node:fs';
import { SnowmeltError } from '../errors.js';
import { invalid } from '../input/describe.js';
import { allocate } from '../input/output.js';
import { type SignalOptions, signalIn, throwIfAborted } from '../input/signal.js';
import { wipe } from '../secrets.js';
import { asRange, type SeekableSource } from '../seekable/source.js';
import { asPath } from './arguments.js';
import { fileChanged, isUnchanged, untilChangesShow } from './changes.js';
import { type Descriptor, open, read as readInto } from './system.js';

export interface FileSource extends SeekableSource {
  /** Closes the file. Reads that follow are `DESTROYED`. */
  close(): Promise<void>;
}

const MAX_READ_BYTES = 2 ** 26;

async function sourceOf(file: Descriptor): Promise<FileSource> {
  const opened = file.stats;
  if (!opened.isFile()) throw invalid('path', 'a regular file', 'a folder, device or pipe');
  await untilChangesShow(opened);
  /** The last answer that was recycled. Reads of one length follow one another, and fresh memory is slow. */
  let spare: Uint8Array | undefined;
  let closed = false;

  function check(signal: AbortSignal | undefined): void {
    if (closed) throw new SnowmeltError('DESTROYED', 'This source was closed. Open a new one.');
    throwIfAborted(signal);
  }

  async function read(offset: number, length: number, options?: unknown): Promise<Uint8Array> {
    const { start, end } = asRange(offset, length, opened.size);
    const signal = signalIn(options);
    const bytes = spare?.length === end - start ? spare : allocate(end - start);
    spare = undefined;
    let at = 0;
    for (let count = 1; count > 0 && at < bytes.length; at += count) {
      check(signal);
      count = await file.use((fd) =>
        readInto(fd, bytes.subarray(at), 0, Math.min(bytes.length - at, MAX_READ_BYTES), start + at),
      );
    }
    check(signal);
    if (at < bytes.length || !isUnchanged(opened, file.stats)) throw fileChanged();
    return bytes;
  }

  function close(): Promise<void> {
    closed = true;
    return file.close();
  }

  /** A wrapper with a `read` of its own may still need the answer. */
  function recycle(this: SeekableSource, answer: Uint8Array): void {
    if (this.read !== read) return;
    wipe(answer);
    spare = answer;
  }
  return { size: opened.size, read, recycle, close };
}

/** A file as a source for `openSeekable`. Close it when you are done. */
export async function fileSource(path: string | URL, options?: SignalOptions): Promise<FileSource> {
  const signal = signalIn(options);
  // Without the second flag, opening a named pipe would wait for a writer.
  const file = await open(asPath('path', path), constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const source = await sourceOf(file);
    throwIfAborted(signal);
    return source;
  } catch (error) {
    await file.close();
    throw error;
  }
}
