import type { Stats } from 'node:fs';
import { tuning } from '../engine/threads/tuning.js';
import { SnowmeltError } from '../errors.js';
import { type SignalOptions, throwIfAborted, whenAborted } from '../input/signal.js';
import { takeConversion } from '../streams/pump.js';
import { signalIn, sourceFailed } from '../streams/seekable/source.js';
import { Halt } from '../turns.js';
import { isUnchanged, untilChangesShow } from './changes.js';
import { type Input, openInput } from './input.js';
import { InputFile } from './input-file.js';
import { asUnusedPair, type TransformPair } from './pairs.js';
import { asPath } from './paths.js';
import { replaceFile } from './replacement.js';
import { type Descriptor, ignore, isSameFile, lstat } from './system.js';
import { resolveTarget, type Target } from './target.js';
import { throughConversion } from './through-conversion.js';
import { throughStreams } from './through-streams.js';

/** What a format says of bytes that changed under it. */
const DAMAGE = ['AUTH_FAILED', 'TRUNCATED', 'MALFORMED'];

/** How a file gets through one stream. */
interface Route {
  convert(input: Input, output: Descriptor): Promise<void>;
  /** Waits, but not past a failure. */
  unlessStopped<Result>(promise: Promise<Result>): Promise<Result>;
  stop(reason: unknown): void;
  release?(): void;
}

function routeThrough(stream: TransformPair): Route {
  const own = takeConversion(stream);
  if (own) {
    return {
      convert: (input, output) => throughConversion(input, own.conversion, output),
      unlessStopped: (promise) => own.conversion.unlessStopped(promise),
      stop: (reason) => own.conversion.stop(reason),
      release: own.release,
    };
  }
  const { readable, writable } = asUnusedPair(stream);
  const [reader, writer, halt] = [readable.getReader(), writable.getWriter(), new Halt()];
  return {
    convert: (input, output) => halt.until(throughStreams(input, writer, reader, output)),
    unlessStopped: (promise) => halt.until(promise),
    stop(reason) {
      halt.stop(reason);
      writer.abort(reason).catch(ignore);
      reader.cancel(reason).catch(ignore);
    },
  };
}

/** A file that is taken in one read is one version of itself. A later write then does no harm, unless it is replaced. */
const mustSeeEveryChange = (input: Stats, { stats }: Target): boolean =>
  input.size >= tuning.file.readBytes || (stats !== undefined && isSameFile(input, stats));

/** In place, whatever another program has written since the input was opened would be lost in the rename. */
async function checkNothingIsLost(opened: Stats, inputPath: string, target: Target): Promise<void> {
  const [before, hasSameName] = [target.stats, inputPath === target.name];
  if (before === undefined && !hasSameName) return;
  const now = await lstat(target.path).catch(ignore);
  const isInPlace = hasSameName || [before, now].some((stats) => stats && isSameFile(stats, opened));
  const isUntouched = before && now && isSameFile(before, now) && isUnchanged(opened, now);
  if (isInPlace && !isUntouched) throw sourceFailed('another program changed the file, which was left as it is');
}

/**
 * Passes a file through a stream. The output appears, with mode 0600, only when all went well; until
 * then an older file of that name stays as it was. It may be the input itself.
 */
export async function transformFile(
  inputPath: string | URL,
  outputPath: string | URL,
  stream: TransformPair,
  options?: SignalOptions,
): Promise<void> {
  const signal = signalIn(options);
  const from = asPath('inputPath', inputPath);
  const to = asPath('outputPath', outputPath);
  const route = routeThrough(stream);
  const stopListening = whenAborted(signal, route.stop);
  // Each trip to the file system costs more than a small file's cipher, so those that can overlap do.
  const [opening, resolving] = [openInput(from), resolveTarget(to)];
  resolving.catch(ignore);
  let input: Input | undefined;
  try {
    const opened = await route.unlessStopped(opening);
    input = opened;
    const [file, target] = [opened instanceof InputFile ? opened : undefined, await resolving];
    if (file && mustSeeEveryChange(file.stats, target)) await untilChangesShow(file.stats);
    await replaceFile(target, {
      write: (output) =>
        route.convert(opened, output).catch(async (error) => {
          if (error instanceof SnowmeltError && DAMAGE.includes(error.code)) await file?.checkUnchanged();
          throw error;
        }),
      async check() {
        await file?.checkUnchanged();
        // Windows renames nothing over an open file.
        await opened.close();
      },
      async confirm() {
        if (file) await checkNothingIsLost(file.stats, from, target);
        throwIfAborted(signal);
      },
    });
  } catch (error) {
    route.stop(error);
    throw signal?.aborted ? signal.reason : error;
  } finally {
    stopListening();
    route.release?.();
    // An open that is still waiting for a pipe's writer is not waited for.
    if (input) await input.close();
    else opening.then((late) => late.close(), ignore);
  }
}
