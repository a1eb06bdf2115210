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

/**
 * An open file that can be read at any offset, as returned by `fileSource`. Call `close()` when you are done:
 * destroying a reader does not close its source.
 */
export interface FileSource extends SeekableSource {
  /** Closes the file, and never rejects. Later reads fail with `DESTROYED`. */
  close(): Promise<void>;
}

const MAX_READ_BYTES = 2 ** 26;

async function sourceOf(file: Descriptor): Promise<FileSource> {
  const opened = file.stats;
  if (!opened.isFile()) throw invalid('path', 'a regular file', 'a folder, device or pipe');
  await untilChangesShow(opened);
  /**
   * The last array that was recycled. It is reused because consecutive reads often have the same length, and allocating
   * is slow.
   */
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

  /** Does nothing when called on a wrapper that has its own `read`, since that wrapper may still need the array. */
  function recycle(this: SeekableSource, answer: Uint8Array): void {
    if (this.read !== read) return;
    wipe(answer);
    spare = answer;
  }
  return { size: opened.size, read, recycle, close };
}

/**
 * Opens a file as a source for `openSeekable` or for an upload, without reading it into memory. Call the source's
 * `close()` when you are done.
 *
 * The file must not change while it is open. If its size or times change, reads fail with `SOURCE_FAILED` and the
 * reason `'file-changed'`. Appending, renaming and `chmod` all count as changes.
 *
 * @param path The path or `file:` URL of a regular file.
 * @param options `signal` cancels the opening only. Each read takes its own signal.
 * @throws `INVALID_ARGUMENT` for a bad path or option, or if the path names a folder, a device or a pipe. File system
 * errors, such as `ENOENT`, pass through unchanged.
 * @example
 * ```js
 * import { EncryptStream, generateIdentity, openSeekable } from 'snowmelt/age';
 * import { fileSource, transformFile } from 'snowmelt/node';
 *
 * const { identity, recipient } = generateIdentity();
 * await transformFile('report.pdf', 'report.pdf.age', new EncryptStream({ recipients: recipient }));
 *
 * const source = await fileSource('report.pdf.age');
 * try {
 *   const reader = await openSeekable(source, { identities: identity });
 *   const start = await reader.read(0, 4);
 *   console.log(start.length); // 4
 *   reader.destroy();
 * } finally {
 *   await source.close();
 * }
 * ```
 */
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
