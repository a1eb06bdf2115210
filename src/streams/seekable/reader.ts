import { type Destroyable, destroyable } from '../../destroyable.js';
import { SnowmeltError } from '../../errors.js';
import { asOptions } from '../../input/options.js';
import { allocate } from '../../input/output.js';
import { asProgressCallback } from '../../input/progress.js';
import { asSignal, type SignalOptions, throwIfAborted, whenAborted } from '../../input/signal.js';
import { wipe } from '../../secrets.js';
import type { StreamOptions } from '../options.js';
import { Outlet } from '../outlet.js';
import type { Receiver } from './range.js';
import { asRange, type Range, signalIn } from './source.js';

/** Random access to the plaintext of encrypted data, or in an upload to the encrypted file. Ranges are cut at its end. */
export interface SeekableReader extends Destroyable {
  /** The length of what it gives, which is authenticated. */
  readonly size: number;
  /** All of the range, or nothing. */
  read(offset: number, length: number, options?: SignalOptions): Promise<Uint8Array<ArrayBuffer>>;
  /** From the start and to the end, by default. `onProgress` is given the bytes so far. */
  stream(offset?: number, length?: number, options?: StreamOptions): ReadableStream<Uint8Array<ArrayBuffer>>;
}

/** A signal for each read under way, which fires with the caller's own or when the reader is destroyed. */
class Reads {
  readonly #open = new Set<AbortController>();
  #destroyed: SnowmeltError | undefined;

  check(): void {
    if (this.#destroyed) throw this.#destroyed;
  }

  begin(signal: AbortSignal | undefined): { controller: AbortController; end(): void } {
    this.check();
    const controller = new AbortController();
    const stopListening = whenAborted(signal, (reason) => controller.abort(reason));
    this.#open.add(controller);
    return {
      controller,
      end: () => {
        stopListening();
        this.#open.delete(controller);
      },
    };
  }

  destroy(reason: SnowmeltError): void {
    this.#destroyed = reason;
    for (const controller of this.#open) controller.abort(reason);
  }
}

/** What stands behind a reader. */
export interface Ranges {
  readonly size: number;
  /** `destroy` ends the reads up to this length by itself, which spares them a signal that costs as much as a chunk. */
  readonly shortReadBytes: number;
  /** The range is not empty. */
  send(range: Range, signal: AbortSignal | undefined, receiver: Receiver): Promise<void>;
  destroy(reason: SnowmeltError): void;
}

export function readerOf(ranges: Ranges): SeekableReader {
  const { size } = ranges;
  const reads = new Reads();

  async function open(range: Range, signal: AbortSignal | undefined, receiver: Receiver): Promise<void> {
    reads.check();
    throwIfAborted(signal);
    if (range.end > range.start) await ranges.send(range, signal, receiver);
  }

  async function read(offset: unknown, length: unknown, options?: unknown): Promise<Uint8Array<ArrayBuffer>> {
    const range = asRange(offset, length, size);
    const output = allocate(range.end - range.start);
    const signal = signalIn(options);
    const long = output.length > ranges.shortReadBytes ? reads.begin(signal) : undefined;
    let at = 0;
    function copy(piece: Uint8Array): void {
      output.set(piece, at);
      at += piece.length;
    }
    try {
      await open(range, long?.controller.signal ?? signal, { copy });
      return output;
    } catch (error) {
      wipe(output.subarray(0, at));
      throw error;
    } finally {
      long?.end();
    }
  }

  function stream(
    offset: unknown = 0,
    length: unknown = size,
    options?: unknown,
  ): ReadableStream<Uint8Array<ArrayBuffer>> {
    const checked = asOptions(options, ['signal', 'onProgress']);
    const onProgress = asProgressCallback(checked.onProgress);
    const range = asRange(offset, length, size);
    const { controller, end } = reads.begin(asSignal(checked.signal));
    let delivered = 0;

    const outlet = new Outlet((reason) => controller.abort(reason));
    outlet.onEnd = end;
    outlet.onFirstRead = () => {
      const receiver = { keep: (piece: Uint8Array<ArrayBuffer>) => outlet.push(piece), room: () => outlet.room() };
      open(range, controller.signal, receiver).then(
        () => outlet.close(),
        (error) => outlet.failAfterQueue(error),
      );
    };
    outlet.onDelivery = (bytes) => {
      delivered += bytes;
      try {
        onProgress?.(delivered);
      } catch (error) {
        controller.abort(error);
      }
    };
    whenAborted(controller.signal, (reason) => outlet.failNow(reason));
    return outlet.readable;
  }

  return destroyable({ size, read, stream }, () => {
    const reason = new SnowmeltError('DESTROYED', 'This reader was destroyed. Open a new one.');
    reads.destroy(reason);
    ranges.destroy(reason);
  });
}
