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
  // What is left of such a stream, which may be nothing, would replace the old file as if it were whole.
  if (nodeStreams().Readable.isDisturbed(source as Readable) && !nodeStreams().isErrored(source as Readable)) {
    throw invalid('source', 'unread', 'a stream that was read from, cancelled or destroyed');
  }
  return typeof getReader === 'function' ? (source as ReadableStream) : streamOf(source as AsyncIterable<unknown>);
}

/**
 * Writes a stream to a file, whole or not at all. The file appears, with mode 0600, only once the source has ended
 * without an error. Until then an older file of that name stays as it was. After a failure, the source is cancelled.
 *
 * @param source A `ReadableStream` or an async iterable of bytes, such as a Node stream, that has not been read from.
 * @param output A path or a `file:` URL. A file descriptor instead gets the data as it comes, and is left open.
 * @throws `INVALID_ARGUMENT` for another kind of source or chunk, or an output that is not a regular file.
 * The errors of the source and of the file system, and the signal's reason, pass through.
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
