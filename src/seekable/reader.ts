import { type Destroyable, destroyable } from '../destroyable.js';
import { SnowmeltError } from '../errors.js';
import { asCallback } from '../input/callback.js';
import { asOptions } from '../input/options.js';
import { allocate } from '../input/output.js';
import { asSignal, Cancellation, type SignalOptions, signalIn, throwIfAborted } from '../input/signal.js';
import { wipe } from '../secrets.js';
import { BufferPool } from '../streams/buffer-pool.js';
import { Outlet } from '../streams/outlet.js';
import { type Sink, type StreamOptions, sinkOf } from '../streams/pipe.js';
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
export type SendRange = (range: Range, sink: RangeSink, signal: AbortSignal) => Promise<void>;

/** Sends a range to `copy`, which may not keep the bytes that it is given. */
export function lendRange(send: SendRange, range: Range, signal: AbortSignal, copy: RangeSink['copy']): Promise<void> {
  const buffers = new BufferPool();
  function write(bytes: Uint8Array): void {
    copy(bytes);
    buffers.discard(bytes);
  }
  return send(range, Object.assign(sinkOf(buffers, write), { copy }), signal).finally(() => buffers.wipe());
}

/** Destroying the reader cancels `lifetime`, which every read follows. */
export function readerOf(size: number, sendRange: SendRange, lifetime: Cancellation): SeekableReader {
  const send: SendRange = async (range, sink, signal) => {
    throwIfAborted(signal);
    if (range.end > range.start) await sendRange(range, sink, signal);
  };

  async function read(offset: unknown, length: unknown, options?: unknown): Promise<Uint8Array<ArrayBuffer>> {
    const range = asRange(offset, length, size);
    const given = signalIn(options);
    const output = allocate(range.end - range.start);
    let at = 0;
    function copy(piece: Uint8Array): void {
      output.set(piece, at);
      at += piece.length;
    }
    const fill = (signal: AbortSignal): Promise<void> => lendRange(send, range, signal, copy);
    try {
      await (given ? new Cancellation(lifetime.signal, given).run(fill) : fill(lifetime.signal));
      return output;
    } catch (error) {
      wipe(output.subarray(0, at));
      throw error;
    }
  }

  function stream(offset: unknown = 0, length: unknown = size, options?: unknown): Outlet['readable'] {
    // A reader is a source too, and one that never changes.
    const checked = asOptions(options, ['signal', 'onProgress', 'onChange']);
    const range = asRange(offset, length, size);
    const onProgress = asCallback('onProgress', checked.onProgress);
    throwIfAborted(lifetime.signal);
    const cancellation = new Cancellation(lifetime.signal, asSignal(checked.signal));
    const start = (): Promise<void> => send(range, outlet, cancellation.signal);
    const outlet: Outlet = new Outlet(cancellation, { onProgress, start });
    return outlet.readable;
  }

  return destroyable({ size, read, stream }, () =>
    lifetime.cancel(new SnowmeltError('DESTROYED', 'This reader was destroyed. Open a new one.')),
  );
}
