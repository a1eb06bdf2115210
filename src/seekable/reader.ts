import { type Destroyable, destroyable } from '../destroyable.js';
import { SnowmeltError } from '../errors.js';
import { asOptions } from '../input/options.js';
import { allocate } from '../input/output.js';
import { asProgressCallback } from '../input/progress.js';
import { asSignal, Cancellation, type SignalOptions, signalIn, throwIfAborted } from '../input/signal.js';
import { wipe } from '../secrets.js';
import { BufferPool } from '../streams/buffer-pool.js';
import { Outlet } from '../streams/outlet.js';
import type { Sink, StreamOptions } from '../streams/pipe.js';
import { asRange, type Range } from './source.js';

/** Random access to the plaintext of encrypted data, or in an upload to the encrypted file. Ranges are cut at its end. */
export interface SeekableReader extends Destroyable {
  /** The length of what it gives, which is authenticated. */
  readonly size: number;
  /** All of the range, or nothing. */
  read(offset: number, length: number, options?: SignalOptions): Promise<Uint8Array<ArrayBuffer>>;
  /** From the start and to the end, by default. `onProgress` is given the bytes so far. */
  stream(offset?: number, length?: number, options?: StreamOptions): ReadableStream<Uint8Array<ArrayBuffer>>;
}

/** A sink that can also take bytes which stay their owner's, such as a part of a chunk. */
export type RangeSink = Sink & { copy(bytes: Uint8Array): void };

/** Sends a range that is not empty to a sink. */
export type SendRange = (range: Range, sink: RangeSink, signal: AbortSignal | undefined) => Promise<void>;

/** Sends a range to `use`, which may not keep the bytes that it is given. */
export function lendRange(
  send: SendRange,
  range: Range,
  signal: AbortSignal | undefined,
  use: RangeSink['copy'],
): Promise<void> {
  const buffers = new BufferPool();
  const discard = (bytes: Uint8Array): void => buffers.giveBack(bytes);
  function write(bytes: Uint8Array): void {
    use(bytes);
    discard(bytes);
  }
  return send(range, { allocate: (length) => buffers.take(length), write, discard, copy: use }, signal).finally(() =>
    buffers.wipe(),
  );
}

/** What stands behind a reader. */
export interface Ranges {
  readonly size: number;
  /** `destroy` ends the reads up to this length by itself, which spares them a signal that costs as much as a chunk. */
  readonly shortReadBytes: number;
  readonly send: SendRange;
  destroy(reason: SnowmeltError): void;
}

export function readerOf(ranges: Ranges): SeekableReader {
  const { size } = ranges;
  /** One for each long read and each stream that has not ended. */
  const underWay = new Set<Cancellation>();
  let destroyed: SnowmeltError | undefined;

  function begin(signal: AbortSignal | undefined): Cancellation {
    if (destroyed) throw destroyed;
    const cancellation = new Cancellation(signal);
    underWay.add(cancellation);
    cancellation.onRelease(() => underWay.delete(cancellation));
    return cancellation;
  }

  async function send(range: Range, sink: RangeSink, signal: AbortSignal | undefined): Promise<void> {
    if (destroyed) throw destroyed;
    throwIfAborted(signal);
    if (range.end > range.start) await ranges.send(range, sink, signal);
  }

  async function read(offset: unknown, length: unknown, options?: unknown): Promise<Uint8Array<ArrayBuffer>> {
    const [range, signal] = [asRange(offset, length, size), signalIn(options)];
    const output = allocate(range.end - range.start);
    const long = output.length > ranges.shortReadBytes ? begin(signal) : undefined;
    let at = 0;
    function copy(piece: Uint8Array): void {
      output.set(piece, at);
      at += piece.length;
    }
    try {
      await lendRange(send, range, long?.signal ?? signal, copy);
      return output;
    } catch (error) {
      wipe(output.subarray(0, at));
      throw error;
    } finally {
      long?.release();
    }
  }

  function stream(offset: unknown = 0, length: unknown = size, options?: unknown): Outlet['readable'] {
    // A reader is a source too, and one that never changes.
    const checked = asOptions(options, ['signal', 'onProgress', 'onChange']);
    const [range, onProgress] = [asRange(offset, length, size), asProgressCallback(checked.onProgress)];
    const cancellation = begin(asSignal(checked.signal));
    const outlet: Outlet = new Outlet(cancellation, {
      onProgress,
      start: () => send(range, outlet, cancellation.signal),
    });
    return outlet.readable;
  }

  return destroyable({ size, read, stream }, () => {
    destroyed = new SnowmeltError('DESTROYED', 'This reader was destroyed. Open a new one.');
    for (const cancellation of underWay) cancellation.cancel(destroyed);
    ranges.destroy(destroyed);
  });
}
