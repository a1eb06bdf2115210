import type { Stats } from 'node:fs';
import { SnowmeltError } from '../errors.js';
import { Cancellation, type SignalOptions, signalIn, unlessAborted, whenAborted } from '../input/signal.js';
import { sourceFailed } from '../seekable/source.js';
import { pipe } from '../streams/pipe.js';
import { chunksOf } from '../streams/reading.js';
import { takeParts } from '../streams/transcoding-stream.js';
import { asPathOrDescriptor, asUnusedPair, type TransformPair } from './arguments.js';
import { isUnchanged, untilChangesShow } from './changes.js';
import { fileRuns } from './file-runs.js';
import type { FileWriter } from './file-writer.js';
import { FileInput, type Input, openInput } from './input.js';
import { writeChunks, writeOutput } from './output.js';
import { ignore, isSameFile, lstat } from './system.js';
import { resolveTarget, type Target } from './target.js';

/** The error codes that a format reports when the input changes while it is read. */
const DAMAGE = ['AUTH_FAILED', 'TRUNCATED', 'MALFORMED'];

type Convert = (input: Input, writer: FileWriter) => Promise<void>;

/**
 * Returns the stream's cancellation, and a function that pipes data through it. For snowmelt's own streams, the data
 * bypasses Web Streams.
 */
function routeThrough(stream: TransformPair): [Cancellation, Convert] {
  const own = takeParts(stream);
  if (own) {
    const convert: Convert = (input, writer) => {
      const mayShortcut = input instanceof FileInput && !input.file.isBorrowed && !writer.file.isBorrowed;
      const shortcut = mayShortcut ? fileRuns(input, writer) : undefined;
      return pipe(() => input.next(), own.transcoder, writer, { ...own.options, shortcut });
    };
    return [own.cancellation, convert];
  }
  const { readable, writable } = asUnusedPair(stream);
  const cancellation = new Cancellation();
  const { signal } = cancellation;
  const inlet = writable.getWriter();
  const next = chunksOf(readable, signal);
  whenAborted(signal, (reason) => inlet.abort(reason).catch(ignore));
  async function feed(input: Input): Promise<void> {
    // A copy, since the stream may keep it.
    for (let piece = await input.next(); piece; piece = await input.next()) await inlet.write(piece.slice());
    await inlet.close();
  }
  const convert: Convert = async (input, writer) => {
    const feeding = feed(input).catch((error) => cancellation.cancel(error));
    await writeChunks(next, writer, signal);
    await unlessAborted(signal, () => feeding);
  };
  return [cancellation, convert];
}

/**
 * Whether a write just after opening must be detected. A file that fits in one read is a consistent snapshot, so a
 * later write does no harm, unless the output replaces that file.
 */
const mustSeeEveryChange = ({ stats, readBytes }: FileInput, output: Target | number): boolean =>
  stats.size >= readBytes ||
  (typeof output === 'object' && output.stats !== undefined && isSameFile(stats, output.stats));

/**
 * When the output replaces the input, the rename would discard anything that another program has written since the
 * input was opened. This refuses the rename in that case.
 */
async function checkNothingIsLost(opened: Stats, from: string | number, target: Target): Promise<void> {
  const before = target.stats;
  const hasSameName = from === target.name;
  if (before === undefined && !hasSameName) return;
  const now = await lstat(target.path).catch(ignore);
  const isInPlace = hasSameName || [before, now].some((stats) => stats && isSameFile(stats, opened));
  const isUntouched = before && now && isSameFile(before, now) && isUnchanged(opened, now);
  if (isInPlace && !isUntouched) throw sourceFailed('another program changed the file, so it was not replaced');
}

/**
 * Encrypts, decrypts or otherwise transforms a file, by passing it through a stream into another file. The output is
 * written atomically: it appears only if everything succeeded. Until then, an older file of that name stays as it was.
 * The output can be the input itself.
 *
 * The data goes to a temporary file in the output's folder, which is synced and then renamed. The new file has mode
 * 0600 and belongs to the process's user. On Windows it gets its folder's permissions.
 *
 * The input must not change while it is read. Appending, renaming and `chmod` all count as changes. For a file that is
 * still being written, such as a live log, pass a stream to `saveFile` instead.
 *
 * @param input A path, a `file:` URL, or a file descriptor such as 0 for standard input. A descriptor is read from its
 * current position, and left open. A pipe is read until its writer closes it.
 * @param output A path, a `file:` URL or a file descriptor. A symbolic link stays, and its target is written. **A
 * descriptor gets the data as it comes**, so that data is complete only if the call succeeds. It is written from its
 * current position, and left open.
 * @param stream An unused `{ readable, writable }` pair, such as an `EncryptStream`. snowmelt's own streams are the
 * fastest, because their data bypasses Web Streams.
 * @param options `signal` stops the work, and rejects the call with its reason.
 * @throws `SOURCE_FAILED` if the input's size or times change while it is read, or if another program changes a file
 * that is being transformed in place. `INVALID_ARGUMENT` for a stream that is locked or was already used, or a bad
 * path, descriptor or option. An output path is refused if it names a folder, a device, a pipe, `/dev/stdout`, or
 * another user's link to a missing file. Errors from the stream, such as `AUTH_FAILED`, and from the file system pass
 * through unchanged.
 * @example
 * ```js
 * import { DecryptStream, EncryptStream, generateIdentity } from 'snowmelt/age';
 * import { transformFile } from 'snowmelt/node';
 *
 * const { identity, recipient } = generateIdentity();
 * await transformFile('report.pdf', 'report.pdf.age', new EncryptStream({ recipients: recipient }));
 * await transformFile('report.pdf.age', 'copy.pdf', new DecryptStream({ identities: identity }));
 * ```
 */
export async function transformFile(
  input: string | URL | number,
  output: string | URL | number,
  stream: TransformPair,
  options?: SignalOptions,
): Promise<void> {
  const from = asPathOrDescriptor('input', input);
  const to = asPathOrDescriptor('output', output);
  const given = signalIn(options);
  const [cancellation, convert] = routeThrough(stream);
  cancellation.follow(given);
  // Each file system call costs more than encrypting a small file, so independent calls run concurrently.
  const opening = openInput(from);
  const resolving = resolveTarget(to);
  resolving.catch(ignore);
  await cancellation.run(async (signal) => {
    const source = await unlessAborted(signal, () => opening).catch((error) => {
      // An open that is still waiting for a pipe's writer is not waited for.
      opening.then((late) => late.close(), ignore);
      throw error;
    });
    const file = source instanceof FileInput && source.stats.isFile() ? source : undefined;
    async function write(writer: FileWriter): Promise<void> {
      await convert(source, writer).catch((error) => {
        if (error instanceof SnowmeltError && DAMAGE.includes(error.code)) file?.checkUnchanged();
        throw error;
      });
      // Windows cannot rename over an open file.
      if (process.platform === 'win32') await source.close();
    }
    try {
      const target = await resolving;
      if (file && mustSeeEveryChange(file, target)) await untilChangesShow(file.stats);
      file?.readAhead().catch(ignore);
      await writeOutput(target, cancellation, write, file && ((last) => checkNothingIsLost(file.stats, from, last)));
    } finally {
      await source.close();
    }
  });
}
