import type { FileHandle } from 'node:fs/promises';

const BYTES_PER_FLUSH = 32 * 2 ** 20;
const MAX_QUEUED_BYTES = 2 * 2 ** 20;
/** The most buffers that one system call takes. */
const MAX_QUEUED_CHUNKS = 1024;

/** A write may stop short, as when the disk fills; the next one then reports why. */
async function writeAll(file: FileHandle, chunks: Uint8Array[]): Promise<void> {
  let { bytesWritten } = await file.writev(chunks);
  for (const chunk of chunks) {
    if (bytesWritten < chunk.length) await file.writeFile(chunk.subarray(bytesWritten));
    bytesWritten = Math.max(0, bytesWritten - chunk.length);
  }
}

export interface WriterHooks {
  /** The chunk is no longer needed: it is written, or never will be. */
  onDone?(chunk: Uint8Array): void;
  onFailure(reason: unknown): void;
}

/** Writes behind its caller, and has the disk start early, so that the last sync has little left to wait for. */
export class FileWriter {
  readonly #file: FileHandle;
  readonly #hooks: WriterHooks;
  #queue: Uint8Array[] = [];
  #queuedBytes = 0;
  /** Neither of these rejects. */
  #writing: Promise<void> | undefined;
  #flushing: Promise<void> | undefined;
  #unflushedBytes = 0;
  #failure: { reason: unknown } | undefined;

  constructor(file: FileHandle, hooks: WriterHooks) {
    this.#file = file;
    this.#hooks = hooks;
  }

  /** Keeps the chunk until it is written. */
  push(chunk: Uint8Array): void {
    if (chunk.length === 0) return;
    this.#queue.push(chunk);
    this.#queuedBytes += chunk.length;
    // Chunks that come together, such as a header and a short body, go in one write.
    this.#writing ??= Promise.resolve().then(() => this.#writeQueue());
  }

  /** A promise to wait for while the queue is full. Ask again afterwards. */
  room(): Promise<void> | undefined {
    return this.#queuedBytes < MAX_QUEUED_BYTES && this.#queue.length < MAX_QUEUED_CHUNKS ? undefined : this.#writing;
  }

  /** Waits until the file is idle. It fails if any write or flush has, since the system reports a lost write only once. */
  async end(): Promise<void> {
    while (this.#writing ?? this.#flushing) await (this.#writing ?? this.#flushing);
    if (this.#failure) throw this.#failure.reason;
  }

  async #writeQueue(): Promise<void> {
    const chunks = this.#queue.splice(0);
    this.#unflushedBytes += this.#queuedBytes;
    this.#queuedBytes = 0;
    await (this.#failure ?? writeAll(this.#file, chunks).catch((error) => this.#fail(error)));
    this.#writing = this.#queue.length > 0 ? this.#writeQueue() : undefined;
    for (const chunk of chunks) this.#hooks.onDone?.(chunk);
    if (this.#unflushedBytes >= BYTES_PER_FLUSH) this.#flushing ??= this.#flush();
  }

  async #flush(): Promise<void> {
    this.#unflushedBytes = 0;
    await this.#file.datasync().catch((error) => this.#fail(error));
    this.#flushing = undefined;
  }

  #fail(reason: unknown): void {
    this.#failure ??= { reason };
    this.#hooks.onFailure(reason);
  }
}
