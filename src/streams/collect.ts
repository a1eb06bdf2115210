// A whole stream as one array or one Blob. `new Response(stream)` does that too, but browsers hide the stream's error,
// and Chromium writes the bytes to disk, where plaintext would outlast the page.
import { SnowmeltError } from '../errors.js';
import { bytesOfBlob } from '../input/blob.js';
import type { Bytes } from '../input/bytes.js';
import { asOptions } from '../input/options.js';
import { asSignal, Cancellation, type SignalOptions, signalIn, throwIfAborted } from '../input/signal.js';
import { asMediaType } from '../input/text.js';
import { wipe } from '../secrets.js';
import { runTask } from '../turns.js';
import { moveTogether } from './array-sink.js';
import { chunksOf, type NextChunk } from './reading.js';

/** The options of `readBlob`: the Blob's media type, and a signal that cancels the reading. */
export interface ReadBlobOptions extends SignalOptions {
  /** The Blob's media type, such as `'application/pdf'`, in printable ASCII. By default it is empty. */
  type?: string | undefined;
}

/** How many bytes are collected in the JavaScript heap before they are moved into a Blob. */
const BLOB_PART_BYTES = 4 * 2 ** 20;
const PARTS_IN_LARGE_BLOB = 16;

type Chunks = Uint8Array<ArrayBuffer>[];

/** Reads chunks until there are `wanted` bytes or the stream ends, passes them to `use`, and then wipes them. */
async function gather<Result>(next: NextChunk, wanted: number, use: (chunks: Chunks) => Result): Promise<Result> {
  const chunks: Chunks = [];
  try {
    for (let length = 0; length < wanted; length += chunks[chunks.length - 1].length) {
      const chunk = await next();
      if (chunk === undefined) break;
      chunks.push(chunk);
    }
    return await use(chunks);
  } finally {
    for (const chunk of chunks) wipe(chunk);
  }
}

/**
 * Reads a `ReadableStream` of bytes to its end, and returns all of it as one `Uint8Array`. If the call fails, the
 * stream is cancelled.
 *
 * Use it instead of `new Response(stream).arrayBuffer()`, where a browser reports every error as "Failed to fetch". The
 * whole result is held in memory, and there is no size limit other than the runtime's.
 *
 * @param stream Any unlocked `ReadableStream` of bytes, such as the result of `pipeThrough()`.
 * @param options `signal` cancels the stream, and rejects the call with its reason.
 * @throws `INVALID_ARGUMENT` if `stream` is not an unlocked `ReadableStream`, a chunk is not bytes, or an option is
 * bad. `LIMIT_EXCEEDED` if the result does not fit in one array. The stream's own error, such as `AUTH_FAILED`, passes
 * through unchanged.
 * @example
 * ```js
 * import { OpenStream, randomBytes, readAll, SealStream } from 'snowmelt';
 * import { chacha20Poly1305 } from 'snowmelt/chacha';
 *
 * const key = randomBytes(32);
 * const sealed = new Blob(['hello']).stream().pipeThrough(new SealStream(chacha20Poly1305, key));
 * const plaintext = await readAll(sealed.pipeThrough(new OpenStream(chacha20Poly1305, key)));
 * console.log(new TextDecoder().decode(plaintext)); // hello
 * ```
 */
export async function readAll(
  stream: ReadableStream<Bytes>,
  options?: SignalOptions,
): Promise<Uint8Array<ArrayBuffer>> {
  return new Cancellation(signalIn(options)).run((signal) =>
    gather(chunksOf(stream, signal), Number.POSITIVE_INFINITY, (chunks) => runTask(moveTogether(chunks), signal)),
  );
}

/** A browser that is out of room still gives a Blob of the right size, which fails only when it is read. */
async function checkStored(part: Blob): Promise<void> {
  try {
    await bytesOfBlob(part.slice(-1));
  } catch (cause) {
    throw new SnowmeltError('LIMIT_EXCEEDED', 'The browser has no room for a Blob this large.', { cause });
  }
}

/**
 * For its first seconds, Chromium limits all Blobs together to 500 MB. Creating a Blob from a stream makes it compute
 * its real limits at once.
 */
async function liftStartUpLimit(): Promise<void> {
  try {
    await new Response(new ReadableStream({ start: (controller) => controller.close() })).blob();
  } catch {
    // A runtime where this fails is not Chromium, and does not need it.
  }
}

/**
 * Reads a `ReadableStream` of bytes to its end, and returns all of it as a `Blob`, for example to offer as a download.
 * If the call fails, the stream is cancelled.
 *
 * Use it instead of `new Response(stream).blob()`, where a browser reports every error as "Failed to fetch", and
 * Chromium writes the bytes to disk. The result is stored like any `new Blob()`: in memory outside the JavaScript heap.
 * A browser that runs short of memory can still move it to disk.
 *
 * @param stream Any unlocked `ReadableStream` of bytes, such as the result of `pipeThrough()`.
 * @param options `type` is the Blob's media type. `signal` cancels the stream, and rejects the call with its reason.
 * @throws `INVALID_ARGUMENT` if `stream` is not an unlocked `ReadableStream`, a chunk is not bytes, or an option is
 * bad. `LIMIT_EXCEEDED` if the browser has no room for the Blob. `UNSUPPORTED` if the runtime has no `Blob`. The
 * stream's own error, such as `AUTH_FAILED`, passes through unchanged.
 * @example
 * ```js
 * import { readBlob } from 'snowmelt';
 * import { DecryptStream } from 'snowmelt/age';
 *
 * const { body } = await fetch('https://example.com/report.pdf.age');
 * const decrypted = body.pipeThrough(new DecryptStream({ passphrase: 'correct horse' }));
 * const blob = await readBlob(decrypted, { type: 'application/pdf' });
 * console.log(blob.type); // application/pdf
 * ```
 */
export async function readBlob(stream: ReadableStream<Bytes>, options?: ReadBlobOptions): Promise<Blob> {
  const checked = asOptions(options, ['type', 'signal']);
  const type = asMediaType(checked.type);
  if (typeof Blob === 'undefined') throw new SnowmeltError('UNSUPPORTED', 'This runtime has no Blob. Use readAll().');
  return new Cancellation(asSignal(checked.signal)).run(async (signal) => {
    const next = chunksOf(stream, signal);
    const parts: Blob[] = [];
    do {
      parts.push(await gather(next, BLOB_PART_BYTES, (chunks) => new Blob(chunks)));
      await checkStored(parts[parts.length - 1]);
      if (parts.length === PARTS_IN_LARGE_BLOB) await liftStartUpLimit();
    } while (parts[parts.length - 1].size >= BLOB_PART_BYTES);
    throwIfAborted(signal);
    return new Blob(parts, { type });
  });
}
