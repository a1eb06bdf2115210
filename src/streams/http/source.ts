import { throwIfAborted } from '../../input/signal.js';
import { asRange, downloads, gather, type SeekableSource, signalIn, sourceFailed } from '../seekable/source.js';
import { CHANGED, versionOf } from './answer.js';
import { Client, type HttpSourceOptions } from './client.js';
import type { HttpLocation } from './link.js';
import { pour } from './pour.js';
import { probe } from './probe.js';

/** Reads a file by HTTP Range requests, and tries again after a passing fault. */
export async function httpSource(url: HttpLocation, options?: HttpSourceOptions): Promise<SeekableSource> {
  const client = new Client(url, options);
  const { size, version, isStrong } = await probe(client);
  let hasChanged = false;

  /** Nothing authenticates these bytes, so they must all be of one version. */
  function refuseChange(response: Response): void {
    if (versionOf(response) !== version) throw sourceFailed(CHANGED);
  }

  /** Servers with the same file often give it different ETags. */
  function noteChange(response: Response): void {
    hasChanged ||= versionOf(response) !== version;
  }

  async function read(offset: number, length: number, readOptions?: unknown): Promise<Uint8Array> {
    const range = asRange(offset, length, size);
    const signal = signalIn(readOptions);
    throwIfAborted(signal);
    return gather(range, (take) =>
      pour(range, { client, size, inspect: refuseChange, mayJoin: isStrong, take, signal }),
    );
  }

  downloads.set(read, {
    pour: (range, signal, take) => pour(range, { client, size, inspect: noteChange, mayJoin: true, take, signal }),
    hasChanged: () => hasChanged,
  });
  return { size, read };
}
