import type { Stats } from 'node:fs';
import { type FileHandle, open } from 'node:fs/promises';
import type { Bytes } from '../input/bytes.js';
import { describe, invalid } from '../input/describe.js';
import { asOptions } from '../input/options.js';
import { asSignal, whenAborted } from '../input/signal.js';
import { takeConversion } from '../streams/pump.js';
import { asPath } from './paths.js';
import { replaceFile, resolveTarget } from './replacement.js';
import { throughConversion } from './through-conversion.js';
import { throughStreams } from './through-streams.js';

interface StreamPair {
  readonly readable: ReadableStream<Bytes>;
  readonly writable: WritableStream<Uint8Array<ArrayBuffer>>;
}

function ignore(): void {}

function asUnusedPair(value: unknown): StreamPair {
  const { readable, writable } = (value ?? {}) as Partial<StreamPair>;
  if (typeof readable?.getReader !== 'function' || typeof writable?.getWriter !== 'function') {
    throw invalid('stream', 'a { readable, writable } pair such as a SealStream', describe(value));
  }
  if (readable.locked || writable.locked)
    throw invalid('stream', 'unused', 'one that is locked', 'Make one for each file.');
  return { readable, writable };
}

/** How a file gets through one stream. */
interface Route {
  convert(input: FileHandle, stats: Promise<Stats>, output: FileHandle): Promise<void>;
  stop(reason: unknown): void;
  release?(): void;
}

function routeThrough(stream: StreamPair): Route {
  const own = takeConversion(stream);
  if (own) {
    return {
      convert: async (file, stats, output) =>
        throughConversion({ file, stats: await stats, position: 0 }, own.conversion, output),
      stop: (reason) => own.conversion.stop(reason),
      release: own.release,
    };
  }
  const { readable, writable } = asUnusedPair(stream);
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  return {
    convert: (input, _, output) => throughStreams(input, writer, reader, output),
    stop(reason) {
      writer.abort(reason).catch(ignore);
      reader.cancel(reason).catch(ignore);
    },
  };
}

/**
 * Passes a file through a stream. The output appears, with mode 0600, only when all went well; until
 * then an older file of that name stays as it was. It may be the input itself.
 */
export async function transformFile(
  inputPath: string | URL,
  outputPath: string | URL,
  stream: StreamPair,
  options?: { signal?: AbortSignal | undefined },
): Promise<void> {
  const signal = asSignal(asOptions(options, ['signal']).signal);
  const from = asPath('inputPath', inputPath);
  const to = asPath('outputPath', outputPath);
  const route = routeThrough(stream);
  const stopListening = whenAborted(signal, route.stop);
  let input: FileHandle | undefined;
  try {
    // Each trip to the file system costs more than a small file's cipher, so those that can overlap do.
    const target = resolveTarget(to);
    target.catch(ignore);
    const file = await open(from, 'r');
    input = file;
    const stats = file.stat();
    stats.catch(ignore);
    await replaceFile(await target, signal, async (output) => {
      await route.convert(file, stats, output);
      file.close().catch(ignore);
    });
  } catch (error) {
    route.stop(error);
    throw signal?.aborted ? signal.reason : error;
  } finally {
    stopListening();
    route.release?.();
    await input?.close();
  }
}
