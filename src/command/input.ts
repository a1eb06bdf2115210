import { closeSync, fstatSync, open, type Stats } from 'node:fs';
import { promisify } from 'node:util';
import { cannot, Failure, quoted } from './messages.js';
import { type Pieces, piecesOf } from './reading.js';
import { isTerminal, STDIN } from './system.js';

const isStandardInput = (name: string): boolean => /^(-|\/dev\/stdin|\/(dev|proc\/self)\/fd\/0)$/.test(name);

/** Where to look up a file that the user named. */
export const fileNamed = (name: string): string | number => (isStandardInput(name) ? STDIN : name);

/** The first reader would leave nothing for the second. */
export function checkStandardInput(names: readonly string[]): void {
  if (names.filter(isStandardInput).length <= 1) return;
  throw new Failure('Standard input can serve only once: as the input, or for one -R or -i. Name a file for the rest.');
}

/** A file, pipe, device or terminal that is read once. */
export class Input {
  /** For messages. */
  readonly label: string;
  /** Missing for standard input. */
  readonly path: string | undefined;
  readonly stats: Stats;
  readonly isTerminal: boolean;
  readonly #descriptor: number;
  readonly #source: Pieces;
  readonly #held: Uint8Array<ArrayBuffer>[] = [];

  static async open(name: string): Promise<Input> {
    const path = isStandardInput(name) ? undefined : name;
    const label = path === undefined ? 'standard input' : quoted(name);
    try {
      const input = new Input(label, path, path === undefined ? STDIN : await promisify(open)(path, 'r'));
      if (input.stats.isDirectory()) throw new Failure(`Cannot read ${label}: it is a folder.`);
      return input;
    } catch (error) {
      throw cannot(`read ${label}`, error);
    }
  }

  private constructor(label: string, path: string | undefined, descriptor: number) {
    this.label = label;
    this.path = path;
    this.stats = fstatSync(descriptor);
    this.isTerminal = isTerminal(descriptor);
    this.#descriptor = descriptor;
    this.#source = piecesOf(descriptor, this.stats);
  }

  /** Its name, if the library can open it again and find the same bytes. */
  get filePath(): string | undefined {
    return this.stats.isFile() ? this.path : undefined;
  }

  /** Everything from the start. A piece is valid until the next one is asked for. */
  async *pieces(): Pieces {
    yield* this.#held.splice(0);
    for (let piece = await this.#next(); piece; piece = await this.#next()) yield piece;
  }

  /** Pieces from the start that stay valid, and that `pieces` will give again. */
  async *lookAhead(): Pieces {
    yield* [...this.#held];
    for (let piece = await this.#next(); piece; piece = await this.#next()) {
      const copy = new Uint8Array(piece);
      this.#held.push(copy);
      yield copy;
    }
  }

  /** Reads no more. What was looked at is then all that there is. */
  async end(): Promise<void> {
    await this.#source.return();
    if (this.filePath !== undefined) closeSync(this.#descriptor);
  }

  /** The library's rule for a file that it reads by name. Otherwise the result could be half of each version. */
  #checkUnchanged(): void {
    const [before, now] = [this.stats, this.stats.isFile() ? fstatSync(this.#descriptor) : this.stats];
    if (now.size === before.size && now.mtimeMs === before.mtimeMs && now.ctimeMs === before.ctimeMs) return;
    throw new Failure(
      `Cannot read ${this.label}: it changed while it was read. For a file that is still being written, use cat and a pipe.`,
    );
  }

  async #next(): Promise<Uint8Array<ArrayBuffer> | undefined> {
    try {
      const { value } = await this.#source.next();
      if (!value) this.#checkUnchanged();
      return value ?? undefined;
    } catch (error) {
      throw cannot(`read ${this.label}`, error);
    }
  }
}
