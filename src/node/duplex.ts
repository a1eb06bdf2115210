import { Duplex } from 'node:stream';
import { SnowmeltError } from '../errors.js';
import { asBytes, type Bytes } from '../input/bytes.js';
import { refuseOptions } from '../input/options.js';
import { asUnusedPair, type TransformPair } from './arguments.js';
import { ignore } from './system.js';

// biome-ignore lint/suspicious/noTsIgnore: it goes into the published types, where there may or may not be an error
/** @ts-ignore A program without Node's types must still be able to import the rest of `snowmelt/node`. */
export type NodeDuplex = import('node:stream').Duplex;

type Callback = (error?: Error | null) => void;

/** Destroying a Duplex drops what it has buffered, so a failure waits here until the reader has had that. */
class PairDuplex extends Duplex {
  readonly #reader: ReadableStreamDefaultReader<Bytes>;
  readonly #writer: WritableStreamDefaultWriter<Uint8Array<ArrayBuffer>>;
  #isReading = false;
  #hasEnded = false;
  /** Whether the reader has asked for more than is buffered. */
  #isStarved = false;
  #failure: Error | undefined;
  /** A write that failed is answered only then, for the same reason. */
  #failedWrite: { error: Error; callback: Callback } | undefined;

  constructor({ readable, writable }: TransformPair) {
    super();
    this.#reader = readable.getReader();
    this.#writer = writable.getWriter();
    // A read under way may still bring a chunk. Otherwise it fails by itself.
    this.#reader.closed.catch((reason) => this.#isReading || this.#fail(reason));
  }

  override read(size?: number): unknown {
    const chunk = super.read(size);
    if (size !== 0) this.#isStarved = chunk === null;
    this.#destroyIfDrained();
    return chunk;
  }

  override _read(): void {
    if (this.#isReading || this.#hasEnded || this.#failure) return;
    this.#isReading = true;
    this.#nextBytes().then(
      (bytes) => this.#deliver(bytes),
      (reason) => this.#fail(reason),
    );
  }

  override _write(chunk: Uint8Array<ArrayBuffer>, _encoding: string, callback: Callback): void {
    this.#answer(this.#writer.write(chunk), callback);
  }

  override _final(callback: Callback): void {
    this.#answer(this.#writer.close(), callback);
  }

  override _destroy(error: Error | null, callback: Callback): void {
    this.#writer.abort(error ?? undefined).catch(ignore);
    this.#reader.cancel(error ?? undefined).catch(ignore);
    this.#failedWrite?.callback(error ?? this.#failedWrite.error);
    callback(error);
  }

  async #nextBytes(): Promise<Uint8Array | undefined> {
    for (;;) {
      const { done, value } = await this.#reader.read();
      const bytes = done ? undefined : asBytes("The stream's output", value);
      if (bytes?.length !== 0) return bytes;
    }
  }

  #deliver(bytes: Uint8Array | undefined): void {
    // Outside the promise, so that what a listener throws is an uncaught exception, as with any stream.
    process.nextTick(() => {
      this.#isReading = this.#isStarved = false;
      this.#hasEnded = bytes === undefined;
      if (this.#hasEnded && this.#failedWrite) this.#fail(this.#failedWrite.error);
      else this.push(bytes ?? null);
    });
  }

  #answer(write: Promise<void>, callback: Callback): void {
    write.then(
      () => process.nextTick(callback),
      (reason) => {
        const error = asError(reason);
        if (this.destroyed) return callback(error);
        this.#failedWrite = { error, callback };
        // The readable end fails too, after its last good chunk. Nobody else may be reading it.
        return this.#hasEnded ? this.#fail(error) : this._read();
      },
    );
  }

  #fail(reason: unknown): void {
    process.nextTick(() => {
      this.#failure ??= asError(reason);
      this.#destroyIfDrained();
    });
  }

  #destroyIfDrained(): void {
    if (this.#failure && (this.readableLength === 0 || this.#isStarved)) this.destroy(this.#failure); // Not secret.
  }
}

/** To Node, no reason means no error. */
function asError(reason: unknown): Error {
  return (reason as Error) || new SnowmeltError('INTERRUPTED', 'The stream was stopped, with no reason given.');
}

/** An unused stream pair as a Node stream, for `pipeline`. On damage it delivers what was authentic, and then the error. */
export function toDuplex(stream: TransformPair): NodeDuplex;
export function toDuplex(stream: TransformPair, options?: unknown): NodeDuplex {
  refuseOptions(options);
  return new PairDuplex(asUnusedPair(stream));
}
