import type { Stats } from 'node:fs';
import { fileChanged, isUnchanged } from './changes.js';
import type { Input } from './input.js';
import { type Descriptor, fstat, ignore, read } from './system.js';

/** A regular file, which notices when it is changed while it is read. */
export class InputFile implements Input {
  readonly file: Descriptor;
  /** As it was opened. */
  readonly stats: Stats;
  /** Where a read found its end. */
  #end: number | undefined;

  constructor(file: Descriptor, stats: Stats) {
    this.file = file;
    this.stats = stats;
  }

  async read(buffer: Uint8Array, position: number): Promise<number> {
    if (this.#end !== undefined && position >= this.#end) return 0;
    const { size } = this.stats;
    // A file that grows as fast as it is read would never end.
    if (position > size) await this.checkUnchanged();
    const bytesRead = await this.file.use((number) => read(number, buffer, position));
    // A file that the system makes up has no size, and may give less than it has.
    const isLast = bytesRead === 0 || (bytesRead < buffer.length && size > 0 && position + bytesRead >= size);
    this.#end = isLast ? position + bytesRead : undefined;
    return bytesRead;
  }

  async checkUnchanged(): Promise<void> {
    if (!isUnchanged(this.stats, await this.file.use(fstat))) throw fileChanged();
  }

  close(): Promise<void> {
    return this.file.close().catch(ignore);
  }
}
