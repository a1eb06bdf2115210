import { type Descriptor, fdatasync, writev } from './system.js';

const BYTES_PER_FLUSH = 32 * 2 ** 20;
const MAX_QUEUED_BYTES = 2 * 2 ** 20;
/** The most buffers that one system call takes. */
const MAX_QUEUED_CHUNKS = 1024;

/** A write may stop short, as when the disk fills; the next one then reports why. */
async function writeAll(file: Descriptor, chunks: Uint8Array[], position: number): Promise<void> {
  const bytesWritten = await file.use((number) => writev(number, chunks, position));
  let skipped = bytesWritten;
  const rest = chunks.flatMap((chunk) => {
    const part = chunk.subarray(Math.max(0, skipped));
    skipped -= chunk.length;
    return part.length > 0 ? [part] : [];
  });
  if (rest.length > 0) await writeAll(file, rest, position + bytesWritten);
}

export interface WriterHooks {
  /** The chunk is no longer needed: it is written, or never will be. */
  onDone?(chunk: Uint8Array): void;
  onFailure(reason: unknown): void;
}

/** Writes behind its caller, and has the disk start early, so that the last sync has little left to wait for. */
export class FileWriter {
  readonly file: Descriptor;
  /** Where the chunks in the queue go. */
  position = 0;
  readonly #hooks: WriterHooks;
  #queue: Uint8Array[] = [];
  #queuedBytes = 0;
  /** Neither of these rejects. */
  #writing: Promise<void> | undefined;
  #flushing: Promise<void> | undefined;
  #unflushedBytes = 0;
  #failure: { reason: unknown } | undefined;

  constructor(file: Descriptor, hooks: WriterHooks) {
    this.file = file;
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

  async whenWritten(): Promise<void> {
    while (this.#writing) await this.#writing;
  }

  /** Goes past bytes that someone else has written. The queue must be empty. */
  skip(length: number): void {
    this.position += length;
    this.#noteWritten(length);
  }

  /** Waits until the file is idle. It fails if any write or flush has, since the system reports a lost write only once. */
  async end(): Promise<void> {
    await this.whenWritten();
    await this.#flushing;
    if (this.#failure) throw this.#failure.reason;
  }

  async #writeQueue(): Promise<void> {
    const chunks = this.#queue.splice(0);
    const [position, length] = [this.position, this.#queuedBytes];
    this.position += length;
    this.#queuedBytes = 0;
    await (this.#failure ?? writeAll(this.file, chunks, position).catch((error) => this.#fail(error)));
    this.#writing = this.#queue.length > 0 ? this.#writeQueue() : undefined;
    for (const chunk of chunks) this.#hooks.onDone?.(chunk);
    this.#noteWritten(length);
  }

  #noteWritten(length: number): void {
    this.#unflushedBytes += length;
    if (this.#unflushedBytes >= BYTES_PER_FLUSH) this.#flushing ??= this.#flush();
  }

  async #flush(): Promise<void> {
    this.#unflushedBytes = 0;
    await this.file.use(fdatasync).catch((error) => this.#fail(error));
    this.#flushing = undefined;
  }

  #fail(reason: unknown): void {
    this.#failure ??= { reason };
    this.#hooks.onFailure(reason);
  }
}
