import { asCallback } from '../../input/callback.js';
import { asOptions } from '../../input/options.js';
import { allocate } from '../../input/output.js';
import { asSignal, Cancellation, signalIn, throwIfAborted } from '../../input/signal.js';
import { Outlet } from '../../streams/outlet.js';
import { asRange, type SeekableSource } from '../source.js';
import { Client, type HttpSourceOptions } from './client.js';
import { download } from './download.js';
import type { HttpLocation } from './link.js';
import { probe } from './probe.js';

/** What `httpSource` gives: a source that always has `stream`. */
export type HttpSource = SeekableSource & Required<Pick<SeekableSource, 'stream'>>;

/** Reads a file by HTTP Range requests, and tries again after a passing fault. */
export async function httpSource(url: HttpLocation, options?: HttpSourceOptions): Promise<HttpSource> {
  const file = await probe(new Client(url, options));

  async function read(offset: number, length: number, readOptions?: unknown): Promise<Uint8Array> {
    const range = asRange(offset, length, file.size);
    const signal = signalIn(readOptions);
    throwIfAborted(signal);
    const bytes = allocate(range.end - range.start);
    await download(file, range, { take: (piece, at) => bytes.set(piece, at - range.start) }, signal);
    return bytes;
  }

  function stream(offset: number, length: number, streamOptions?: unknown): ReadableStream<Uint8Array> {
    const checked = asOptions(streamOptions, ['signal', 'onChange']);
    const range = asRange(offset, length, file.size);
    const onChange = asCallback<[]>('onChange', checked.onChange);
    const cancellation = new Cancellation(asSignal(checked.signal));
    const receiver = {
      take: (piece: Uint8Array<ArrayBuffer>) => outlet.write(piece),
      room: () => outlet.room(),
      onChange,
    };
    const start = (): Promise<void> => download(file, range, receiver, cancellation.signal);
    const outlet: Outlet = new Outlet(cancellation, { start, isBorrowed: true });
    return outlet.readable;
  }

  return { size: file.size, read, stream };
}
