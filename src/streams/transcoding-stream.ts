import { checkStreams } from '#platform';
import type { Bytes } from '../input/bytes.js';
import { Cancellation, whenAborted } from '../input/signal.js';
import { inlet, wasUsed } from './inlet.js';
import { Outlet } from './outlet.js';
import { asPipeOptions, type PipeOptions, pipe, type Transcoder } from './pipe.js';

/** The internals of a stream. The cancellation fires when the stream's own signal does, and destroys the transcoder. */
export interface StreamParts {
  readonly transcoder: Transcoder;
  readonly cancellation: Cancellation;
  readonly options: PipeOptions;
}

type Ends = Pick<TranscodingStream, 'readable' | 'writable'>;

const END_NAMES = ['readable', 'writable'] as const;

const takers = /* @__PURE__ */ new WeakMap<object, () => StreamParts | undefined>();

/**
 * Returns the internals of an unused snowmelt stream, for a caller that pipes the data itself, and locks the stream.
 * Returns undefined for any other stream.
 */
export const takeParts = (stream: object): StreamParts | undefined => takers.get(stream)?.();

function endsOf({ transcoder, cancellation, options }: StreamParts): Ends {
  const outlet = new Outlet(cancellation);
  const writable = inlet(cancellation, (source, wasAborted) =>
    pipe(source, transcoder, outlet, options).then(outlet.close, (reason) => {
      outlet.fail(reason, wasAborted());
      throw reason;
    }),
  );
  return { readable: outlet.readable, writable };
}

function lock({ readable, writable }: Ends): void {
  readable.getReader();
  writable.getWriter();
}

/**
 * A transcoder as a pair of Web Streams. The two streams are created on first use, since creating them costs more than
 * sealing a small file.
 */
export class TranscodingStream {
  /**
   * The stream's output. You can keep or transfer every chunk that you read.
   *
   * If the input is damaged or its source fails, you first get every chunk that was complete, and then the error. So
   * the output is complete only if this stream ends without an error. While nobody reads, less than 1 MiB of output is
   * buffered, or 8 MiB with threads. Cancelling this end stops the work and wipes the stream's keys.
   */
  declare readonly readable: ReadableStream<Uint8Array<ArrayBuffer>>;
  /**
   * The stream's input. A chunk is an `ArrayBuffer` or any view of one, of any size. Anything else, such as a string,
   * fails the stream with `INVALID_ARGUMENT`.
   *
   * Do not change a chunk until its `write()` has resolved; after that you can reuse its buffer. `close()` resolves
   * only after every chunk has been processed successfully. Read from `readable` while you write, because writes wait
   * when the output buffer is full.
   */
  declare readonly writable: WritableStream<Bytes>;

  /** `start` is called only after the options have been checked, so that a bad option leaves no copy of a key. */
  constructor(given: { signal?: unknown; onProgress?: unknown }, start: () => Transcoder) {
    const options = asPipeOptions(given);
    checkStreams();
    const transcoder = start();
    const cancellation = new Cancellation(options.signal);
    const parts = { transcoder, cancellation, options: { ...options, signal: cancellation.signal } };
    whenAborted(cancellation.signal, () => transcoder.destroy?.());

    let ends: Ends | undefined;
    let isTaken = false;
    for (const name of END_NAMES) {
      const set = (value: unknown): unknown => Object.defineProperty(this, name, { value, writable: true });
      function get(): unknown {
        if (!ends) {
          ends = endsOf(parts);
          if (isTaken) lock(ends);
        }
        return ends[name];
      }
      Object.defineProperty(this, name, { get, set, enumerable: true, configurable: true });
    }
    takers.set(this, () => {
      const isReplaced = END_NAMES.some((name) => !Object.getOwnPropertyDescriptor(this, name)?.get);
      const isUsed = ends && (cancellation.signal.aborted || wasUsed(ends.writable));
      if (isTaken || isReplaced || isUsed || ends?.readable.locked || ends?.writable.locked) return undefined;
      isTaken = true;
      if (ends) lock(ends);
      return parts;
    });
  }
}
