import { asOptions } from '../../input/options.js';
import { allocate } from '../../input/output.js';
import { asProgressCallback } from '../../input/progress.js';
import { asSignal, Cancellation, signalIn, throwIfAborted } from '../../input/signal.js';
import { Outlet } from '../../streams/outlet.js';
import { Semaphore } from '../semaphore.js';
import { asRange, type SeekableSource, sourceFailed } from '../source.js';
import { CANNOT_JOIN, CHANGED, versionOf } from './answer.js';
import { Client, type HttpSourceOptions } from './client.js';
import type { HttpLocation } from './link.js';
import { pour } from './pour.js';
import { probe } from './probe.js';

/** What `httpSource` gives: a source that always has `stream`. */
export type HttpSource = SeekableSource & Required<Pick<SeekableSource, 'stream'>>;

/** A request that waits for its reader keeps a connection. When those are scarce, requests are this short and never wait. */
const SHORT_REQUEST_BYTES = 2 ** 20;

/** Reads a file by HTTP Range requests, and tries again after a passing fault. */
export async function httpSource(url: HttpLocation, options?: HttpSourceOptions): Promise<HttpSource> {
  const [client, connections] = [new Client(url, options), new Semaphore()];
  const { size, version, isStrong } = await probe(client);

  function refuseChange(response: Response): void {
    if (versionOf(response) !== version) throw sourceFailed(CHANGED);
  }

  async function read(offset: number, length: number, readOptions?: unknown): Promise<Uint8Array> {
    const [range, signal] = [asRange(offset, length, size), signalIn(readOptions)];
    throwIfAborted(signal);
    const bytes = allocate(range.end - range.start);
    const take = (piece: Uint8Array, at: number): undefined => void bytes.set(piece, at - range.start);
    await pour(range, { client, size, inspect: refuseChange, mayJoin: isStrong, take, signal });
    return bytes;
  }

  function stream(offset: number, length: number, streamOptions?: unknown): ReadableStream<Uint8Array> {
    const checked = asOptions(streamOptions, ['signal', 'onChange']);
    const [range, onChange] = [asRange(offset, length, size), asProgressCallback(checked.onChange, 'onChange')];
    const cancellation = new Cancellation(asSignal(checked.signal));
    const [{ signal }, outlet] = [cancellation, new Outlet(cancellation, { start: download, isBorrowed: true })];
    const needsOneAnswer = !onChange && !isStrong;
    let position = range.start;

    /** Servers with the same file often give it different ETags, which only a caller that authenticates can accept. */
    function inspect(response: Response): void {
      if (!onChange) refuseChange(response);
      else if (versionOf(response) !== version) (onChange as () => void)();
      if (needsOneAnswer && position > range.start) throw sourceFailed(CANNOT_JOIN);
    }

    function request(): Promise<void> {
      const mayWait = connections.isHalfFree || needsOneAnswer;
      const end = mayWait ? range.end : Math.min(range.end, position + SHORT_REQUEST_BYTES);
      function take(piece: Uint8Array): Promise<void> | undefined {
        position += piece.length;
        outlet.write(piece as Uint8Array<ArrayBuffer>);
        return mayWait && position < end ? outlet.room() : undefined;
      }
      return pour({ start: position, end }, { client, size, inspect, mayJoin: true, take, signal });
    }

    async function download(): Promise<void> {
      while (position < range.end) {
        await outlet.room();
        await connections.use(signal, request);
      }
    }
    return outlet.readable;
  }

  return { size, read, stream };
}
