import type { FileHandle } from 'node:fs/promises';

const BYTES_PER_FLUSH = 32 * 2 ** 20;

/** A write may stop short, as when the disk fills; the next one then reports why. */
async function writeAll(file: FileHandle, chunks: Uint8Array[]): Promise<void> {
  let { bytesWritten } = await file.writev(chunks);
  for (const chunk of chunks) {
    if (bytesWritten < chunk.length) await file.writeFile(chunk.subarray(bytesWritten));
    bytesWritten = Math.max(0, bytesWritten - chunk.length);
  }
}

/** It is awaited later, and may fail before then. */
function handled(work: Promise<void>): Promise<void> {
  work.catch(() => undefined);
  return work;
}

/** Writes behind its caller, and has the disk start early, so that the last sync has little left to wait for. */
export class FileWriter {
  readonly #file: FileHandle;
  #writing: Promise<void> | undefined;
  #unflushedBytes = 0;
  #flush: Promise<void> | undefined;

  constructor(file: FileHandle) {
    this.#file = file;
  }

  /** Keeps the chunks until they are written. */
  async append(chunks: Uint8Array[]): Promise<void> {
    await this.#writing;
    if (this.#unflushedBytes >= BYTES_PER_FLUSH) this.#flush ??= handled(this.#flushSoFar());
    this.#writing = handled(writeAll(this.#file, chunks));
    for (const chunk of chunks) this.#unflushedBytes += chunk.length;
  }

  async end(): Promise<void> {
    await Promise.all([this.#writing, this.#flush]);
  }

  /** A flush that fails stays for `end` to report, since the system reports a lost write only once. */
  async #flushSoFar(): Promise<void> {
    this.#unflushedBytes = 0;
    await this.#file.datasync();
    this.#flush = undefined;
  }
}
