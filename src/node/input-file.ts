import type { Stats } from 'node:fs';
import { equalBytes } from '../equal.js';
import { allocate } from '../input/output.js';
import { Secrets } from '../secrets.js';
import { sourceFailed } from '../streams/seekable/source.js';
import type { Input } from './input.js';
import { type Descriptor, fstat, ignore, read } from './system.js';

/** A file up to this long is remembered whole. Of a longer one, so much of its start and some samples of the rest. */
const HEAD_BYTES = 64 * 1024;
const SAMPLE_BYTES = 4096;
const MAX_SAMPLES = 16;
const BYTES_PER_SAMPLE = 2 ** 20;
/** File times come from a coarse clock. A second write this soon after the first may leave them as they are. */
const CLOCK_TICK_MS = 20;

interface Sample {
  readonly position: number;
  readonly bytes: Uint8Array;
}

/**
 * A regular file, which notices when it is changed while it is read. Its size and time show that, but cannot
 * tell a log that has grown from a file that was saved with more in it. Samples of its content do.
 */
export class InputFile implements Input {
  readonly file: Descriptor;
  /** As it was opened. */
  readonly stats: Stats;
  readonly #isFresh: boolean;
  readonly #samples: Sample[] = [];
  readonly #secrets = new Secrets();
  /** Where a read found its end. */
  #end: number | undefined;

  /** The last sample is the file's last bytes, which any insertion moves. */
  static async open(file: Descriptor, stats: Stats): Promise<InputFile> {
    const input = new InputFile(file, stats);
    const count = Math.min(MAX_SAMPLES, Math.ceil(Math.max(0, stats.size - HEAD_BYTES) / BYTES_PER_SAMPLE));
    try {
      for (let i = count; i > 0; i--) {
        const position = Math.floor((i / count) * stats.size) - SAMPLE_BYTES;
        input.#samples.push({ position, bytes: await input.#sample(position, SAMPLE_BYTES) });
      }
    } catch (error) {
      await input.close();
      throw error;
    }
    return input;
  }

  private constructor(file: Descriptor, stats: Stats) {
    this.file = file;
    this.stats = stats;
    this.#isFresh = Date.now() - stats.mtimeMs < CLOCK_TICK_MS;
  }

  async read(buffer: Uint8Array, position: number): Promise<number> {
    if (this.#end !== undefined && position >= this.#end) return 0;
    const { size } = this.stats;
    const bytesRead = await this.file.use((number) => read(number, buffer, position));
    this.#secrets.check();
    if (position === 0) {
      const head = buffer.subarray(0, Math.min(bytesRead, size, HEAD_BYTES));
      this.#samples.push({ position, bytes: this.#secrets.copy(head) });
    }
    // A file that the system makes up has no size, and may give less than it has.
    const isLast = bytesRead === 0 || (bytesRead < buffer.length && size > 0 && position + bytesRead >= size);
    this.#end = isLast ? position + bytesRead : undefined;
    return bytesRead;
  }

  /** Fails unless what was read is the file as it was, or as it has grown since. */
  async checkUnchanged(): Promise<void> {
    const [before, now] = [this.stats, await this.file.use(fstat)];
    const end = this.#end ?? before.size;
    if (now.size === before.size && now.mtimeMs === before.mtimeMs) {
      // A tool may put the time back. ctime shows that, but also a mere rename.
      const isInDoubt = this.#isFresh || now.ctimeMs !== before.ctimeMs;
      if (!isInDoubt || end !== before.size || (await this.#hasSameSamples())) return;
    } else if (end < before.size || now.size < end) {
      throw sourceFailed('the file was cut while it was read');
    } else if (now.size > before.size && (await this.#hasSameSamples())) {
      return;
    }
    throw sourceFailed('the file was rewritten while it was read');
  }

  async close(): Promise<void> {
    await this.file.close().catch(ignore);
    this.#secrets.wipe();
  }

  async #hasSameSamples(): Promise<boolean> {
    for (const { position, bytes } of this.#samples) {
      const now = await this.#sample(position, bytes.length);
      if (!equalBytes(now, bytes)) return false;
    }
    return true;
  }

  async #sample(position: number, length: number): Promise<Uint8Array> {
    const bytes = this.#secrets.hold(allocate(length));
    return bytes.subarray(0, await this.file.use((number) => read(number, bytes, position)));
  }
}
