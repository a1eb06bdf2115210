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

/**
 * A remote file that is read by HTTP Range requests, as returned by `httpSource`. It is a `SeekableSource` that always
 * has `stream`, and it does not need to be closed.
 *
 * If you call `read` or `stream` yourself, they fail with `SOURCE_FAILED` when the file's size, ETag or date has
 * changed. They join several responses only under a strong ETag. Without one, both refuse a response that is shorter
 * than requested; after a lost connection, `read` starts again and `stream` fails.
 */
export type HttpSource = SeekableSource & Required<Pick<SeekableSource, 'stream'>>;

/**
 * Opens a remote file as a source for `openSeekable`, which then downloads only the ranges that you read. This call
 * requests the first byte, to learn the file's size.
 *
 * The server must honour `Range` and must not compress the file. It can send less than was requested. A server on
 * another origin must list `Content-Range` in `Access-Control-Expose-Headers`, or answer `HEAD`.
 *
 * A failed request is retried, and a reader continues from the last byte that arrived. There is no timeout for a silent
 * server, so use a signal. A stream that nobody reads for 2 seconds drops its connection, and reconnects when reading
 * continues. snowmelt's errors never hold the URL, since it can contain a signature.
 *
 * @param url The file's URL, which must be absolute outside a web page. For a link that expires, pass a function that
 * returns a fresh one.
 * @param options `retries` (3 by default), your own `fetch`, and `RequestInit` options such as `headers` and `signal`,
 * which go with every request.
 * @throws `SOURCE_FAILED` if the request fails after all retries, the server answers with an error status (see the
 * error's `httpStatus`), ignores `Range` or compresses the file, or the size cannot be found. `INVALID_ARGUMENT` for a
 * bad URL or option. `UNSUPPORTED` if the runtime has no `fetch` and none is given. An error from the `url` function
 * passes through unchanged.
 * @example
 * ```js
 * import { httpSource } from 'snowmelt';
 * import { openSeekable } from 'snowmelt/age';
 *
 * const source = await httpSource('https://example.com/video.age');
 * const reader = await openSeekable(source, { passphrase: 'correct horse' });
 * const part = await reader.read(70_000, 1000);
 * console.log(part.length); // 1000
 * reader.destroy();
 * ```
 */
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
