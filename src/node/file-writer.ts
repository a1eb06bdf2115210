import type { Cancellation } from '../input/signal.js';
import { lease } from '../streams/budget.js';
import { BufferPool } from '../streams/buffer-pool.js';
import { SLICE_BYTES } from '../streams/input.js';
import type { Sink } from '../streams/pipe.js';
import { type Descriptor, fdatasync, untilReady, writev } from './system.js';

const BYTES_PER_FLUSH = 32 * 2 ** 20;
const MAX_QUEUED_BYTES = 2 ** 20;
/** The most buffers that one system call takes. */
const MAX_QUEUED_CHUNKS = 1024;

/** A write may stop short, as when the disk fills; the next one then reports why. */
async function writeAll(file: Descriptor, chunks: Uint8Array[], position: number): Promise<void> {
  for (let [rest, at] = [chunks, position]; rest.length > 0; ) {
    let skipped = await untilReady(() => file.use((number) => writev(number, rest, file.isBorrowed ? null : at)));
    at += skipped;
    rest = rest.flatMap((chunk) => {
      skipped -= chunk.length;
      return skipped < 0 ? [chunk.subarray(skipped)] : [];
    });
  }
}

/**
 * A file as a sink. It queues writes and performs them in the background. It also flushes to disk periodically, so that
 * the final sync is short.
 */
export class FileWriter extends BufferPool implements Sink {
  readonly file: Descriptor;
  readonly hasReader: boolean;
  /**
   * The file offset of the queued chunks. A descriptor from the user is written at its own current position instead.
   */
  position = 0;
  readonly #cancellation: Cancellation;
  readonly #endLease = lease(2 * MAX_QUEUED_BYTES);
  readonly #queue: Uint8Array[] = [];
  #queuedBytes = 0;
  #unflushedBytes = 0;
  /** Neither of these rejects. */
  #writing: Promise<void> | undefined;
  #flushing: Promise<void> | undefined;

  /** A write or flush that fails fires the cancellation, since the system reports a lost write only once. */
  constructor(file: Descriptor, cancellation: Cancellation) {
    super();
    this.file = file;
    this.hasReader = file.isBorrowed;
    this.#cancellation = cancellation;
  }

  write(bytes: Uint8Array): void {
    if (bytes.length === 0) return;
    this.#queue.push(bytes);
    this.#queuedBytes += bytes.length;
    // Chunks that come together, such as a header and a short body, go in one write.
    this.#writing ??= Promise.resolve().then(() => this.#writeQueue());
  }

  room(): Promise<void> | undefined {
    const hasRoom = this.#queuedBytes < (this.#endLease ? MAX_QUEUED_BYTES : SLICE_BYTES / 2);
    return hasRoom && this.#queue.length < MAX_QUEUED_CHUNKS ? undefined : this.#writing;
  }

  /** Advances the position past bytes that were written, either by this writer or by native threads. */
  skip(length: number): void {
    this.position += length;
    this.#unflushedBytes += length;
    if (this.#unflushedBytes >= BYTES_PER_FLUSH && !this.file.isBorrowed) this.#flushing ??= this.#flush();
  }

  /** Resolves once the file is idle. */
  async drain(): Promise<void> {
    while (this.#writing) await this.#writing;
    await this.#flushing;
  }

  destroy(): void {
    this.#endLease?.();
    this.wipe();
  }

  async #writeQueue(): Promise<void> {
    const chunks = this.#queue.splice(0);
    const length = this.#queuedBytes;
    this.#queuedBytes = 0;
    if (!this.#cancellation.signal.aborted) await writeAll(this.file, chunks, this.position).catch(this.#fail);
    this.skip(length);
    for (const chunk of chunks) this.discard(chunk);
    this.#writing = this.#queue.length > 0 ? this.#writeQueue() : undefined;
  }

  async #flush(): Promise<void> {
    this.#unflushedBytes = 0;
    await this.file.use(fdatasync).catch(this.#fail);
    this.#flushing = undefined;
  }

  readonly #fail = (reason: unknown): void => this.#cancellation.cancel(reason);
}
