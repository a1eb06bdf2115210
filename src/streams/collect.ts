// A whole stream as one array or one Blob. `new Response(stream)` does that too, but browsers hide the stream's error,
// and Chromium writes the bytes to disk, where plaintext would outlast the page.
import { SnowmeltError } from '../errors.js';
import { bytesOfBlob } from '../input/blob.js';
import { asBytes, type Bytes } from '../input/bytes.js';
import { describe, invalid } from '../input/describe.js';
import { asOptions } from '../input/options.js';
import { asSignal, type SignalOptions, signalIn, throwIfAborted, whenAborted } from '../input/signal.js';
import { asMediaType } from '../input/text.js';
import { wipe } from '../secrets.js';
import { pauseIfDue, runTask, type Task } from '../turns.js';
import { ArraySink } from './array-sink.js';
import { isOutlet } from './outlet.js';

export interface ReadBlobOptions extends SignalOptions {
  /** The Blob's media type. */
  type?: string | undefined;
}

/** How much waits in the heap before it is moved into a Blob. */
const BLOB_PART_BYTES = 4 * 2 ** 20;
const PARTS_IN_LARGE_BLOB = 16;

/** Gives the stream's next chunk, in memory that is the caller's to keep and to wipe; or nothing at the end. */
export type NextChunk = () => Promise<Uint8Array<ArrayBuffer> | undefined>;

/** Has `collect` read a stream. After any failure the stream is cancelled, and the first reason is thrown. */
export async function consume<Result>(
  value: unknown,
  signal: AbortSignal | undefined,
  collect: (next: NextChunk) => Promise<Result>,
): Promise<Result> {
  const stream = value as ReadableStream<unknown> | undefined;
  if (typeof stream?.getReader !== 'function') {
    throw invalid(
      'stream',
      'a ReadableStream',
      describe(value),
      'Of a SealStream or the like, pass what pipeThrough() returns.',
    );
  }
  if (stream.locked) throw invalid('stream', 'unlocked', 'one that is being read');
  const [reader, isOurs] = [stream.getReader(), isOutlet(stream)];
  // A cancel ends a pending read, even if the stream's source hangs.
  const cancel = (reason: unknown): void => void reader.cancel(reason).catch(() => undefined);
  const stopListening = whenAborted(signal, cancel);

  async function next(): Promise<Uint8Array<ArrayBuffer> | undefined> {
    for (let wait = pauseIfDue(); wait; wait = pauseIfDue()) await wait;
    const { done, value: chunk } = await reader.read();
    throwIfAborted(signal);
    if (done) return undefined;
    // Another stream may use its buffer again.
    return isOurs ? (chunk as Uint8Array<ArrayBuffer>) : new Uint8Array(asBytes('chunk', chunk));
  }

  try {
    return await collect(next);
  } catch (error) {
    cancel(error);
    throw signal?.aborted ? signal.reason : error;
  } finally {
    stopListening();
  }
}

function* join(chunks: readonly Uint8Array<ArrayBuffer>[], sink: ArraySink): Task<Uint8Array<ArrayBuffer>> {
  for (const chunk of chunks) {
    sink.write(chunk);
    yield;
  }
  return yield* sink.result();
}

/** Every byte of a stream. It rejects with the stream's own error. */
export async function readAll(
  stream: ReadableStream<Bytes>,
  options?: SignalOptions,
): Promise<Uint8Array<ArrayBuffer>> {
  const signal = signalIn(options);
  return consume(stream, signal, async (next) => {
    const chunks: Uint8Array<ArrayBuffer>[] = [];
    const sink = new ArraySink(() => chunks.reduce((sum, { length }) => sum + length, 0));
    try {
      for (let chunk = await next(); chunk; chunk = await next()) chunks.push(chunk);
      return await runTask(join(chunks, sink), signal);
    } catch (error) {
      for (const chunk of chunks) wipe(chunk);
      sink.wipe();
      throw error;
    }
  });
}

/** A browser that is out of room still gives a Blob of the right size, which fails only when it is read. */
async function checkStored(part: Blob): Promise<void> {
  try {
    await bytesOfBlob(part.slice(-1));
  } catch (cause) {
    throw new SnowmeltError('LIMIT_EXCEEDED', 'The browser has no room for a Blob this large.', { cause });
  }
}

/** In its first seconds Chromium allows all Blobs only 500 MB, unless a Blob from a stream has made it work out its limits. */
async function liftStartUpLimit(): Promise<void> {
  try {
    await new Response(new ReadableStream({ start: (controller) => controller.close() })).blob();
  } catch {
    // Then this is not Chromium.
  }
}

async function blobParts(next: NextChunk): Promise<Blob[]> {
  const parts: Blob[] = [];
  for (let hasEnded = false; !hasEnded; ) {
    const chunks: Uint8Array<ArrayBuffer>[] = [];
    try {
      for (let length = 0; length < BLOB_PART_BYTES && !hasEnded; ) {
        const chunk = await next();
        hasEnded = chunk === undefined;
        if (chunk) length += chunks[chunks.push(chunk) - 1].length;
      }
      parts.push(new Blob(chunks));
    } finally {
      for (const chunk of chunks) wipe(chunk);
    }
    await checkStored(parts[parts.length - 1]);
    if (parts.length === PARTS_IN_LARGE_BLOB) await liftStartUpLimit();
  }
  return parts;
}

/** A stream as a Blob, which the runtime stores as it does any `new Blob()`. It rejects with the stream's own error. */
export async function readBlob(stream: ReadableStream<Bytes>, options?: ReadBlobOptions): Promise<Blob> {
  const checked = asOptions(options, ['type', 'signal']);
  const type = asMediaType(checked.type);
  if (typeof Blob === 'undefined') throw new SnowmeltError('UNSUPPORTED', 'This runtime has no Blob. Use readAll().');
  const signal = asSignal(checked.signal);
  const parts = await consume(stream, signal, blobParts);
  throwIfAborted(signal);
  return new Blob(parts, { type });
}
