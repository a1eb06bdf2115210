import type { Readable } from 'node:stream';
import { streamClasses } from '#platform';
import type { Bytes } from '../input/bytes.js';
import { describe, invalid } from '../input/describe.js';
import { Cancellation, type SignalOptions, signalIn } from '../input/signal.js';
import { chunksOf } from '../streams/reading.js';
import { asPathOrDescriptor } from './arguments.js';
import { writeChunks, writeOutput } from './output.js';
import { ignore, nodeStreams } from './system.js';
import { resolveTarget } from './target.js';

/** Asks for a chunk only when the one before has been copied, so a generator may use its buffer again. */
function streamOf(iterable: AsyncIterable<unknown> & Partial<Pick<Readable, 'on' | 'destroy'>>): ReadableStream {
  // A Node stream may fail before it is first read. Its iterator reports that later.
  iterable.on?.('error', ignore);
  const iterator = iterable[Symbol.asyncIterator]();
  return new (streamClasses().ReadableStream)(
    {
      async pull(controller) {
        const { done, value } = await iterator.next();
        if (done) controller.close();
        else controller.enqueue(value);
      },
      async cancel() {
        // A Node stream's iterator would not end the stream before its first read, or during one.
        iterable.destroy?.(); // Not secret.
        await iterator.return?.();
      },
    },
    { highWaterMark: 0 },
  );
}

function asUnreadStream(source: unknown): ReadableStream {
  const { getReader, [Symbol.asyncIterator]: iterate } = Object(source);
  if (typeof getReader !== 'function' && typeof iterate !== 'function') {
    const hint = 'For bytes in memory, pass new Blob([bytes]).stream().';
    throw invalid('source', 'a ReadableStream or an async iterable of bytes', describe(source), hint);
  }
  // The rest of a partly read stream, which may be empty, would replace the old file as if it were complete.
  if (nodeStreams().Readable.isDisturbed(source as Readable) && !nodeStreams().isErrored(source as Readable)) {
    throw invalid('source', 'unread', 'a stream that was read from, cancelled or destroyed');
  }
  return typeof getReader === 'function' ? (source as ReadableStream) : streamOf(source as AsyncIterable<unknown>);
}

/**
 * Writes a stream to a file atomically: the file appears only after the source has ended without an error. Until then,
 * an older file of that name stays as it was. If the writing fails, the source is cancelled.
 *
 * The data goes to a temporary file in the output's folder, which is synced and then renamed. The new file has mode
 * 0600 and belongs to the process's user. On Windows it gets its folder's permissions.
 *
 * @param source A `ReadableStream` or an async iterable of bytes, such as a Node stream, that has not been read from.
 * @param output A path, a `file:` URL or a file descriptor. A symbolic link stays, and its target is written. **A
 * descriptor gets the data as it comes**, so that data is complete only if the call succeeds. It is written from its
 * current position, and left open.
 * @param options `signal` cancels the source, and rejects the call with its reason.
 * @throws `INVALID_ARGUMENT` for another kind of source or chunk, a source that is locked or was read from, or a bad
 * output or option. A path is refused if it names a folder, a device, a pipe, `/dev/stdout`, or another user's link to
 * a missing file. Errors from the source and the file system pass through unchanged.
 * @example
 * ```js
 * import { DecryptStream } from 'snowmelt/age';
 * import { saveFile } from 'snowmelt/node';
 *
 * const { body } = await fetch('https://example.com/report.pdf.age');
 * await saveFile(body.pipeThrough(new DecryptStream({ passphrase: 'correct horse' })), 'report.pdf');
 * ```
 */
export async function saveFile(
  source: ReadableStream<Bytes> | AsyncIterable<Bytes>,
  output: string | URL | number,
  options?: SignalOptions,
): Promise<void> {
  const given = signalIn(options);
  const to = asPathOrDescriptor('output', output);
  const stream = asUnreadStream(source);
  const cancellation = new Cancellation(given);
  await cancellation.run(async (signal) => {
    const next = chunksOf(stream, signal);
    await writeOutput(await resolveTarget(to), cancellation, (writer) => writeChunks(next, writer, signal));
  });
}
