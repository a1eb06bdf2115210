import { type FileHandle, open } from 'node:fs/promises';
import type { Bytes } from '../input/bytes.js';
import { describe, invalid } from '../input/describe.js';
import { asOptions } from '../input/options.js';
import { asSignal, whenAborted } from '../input/signal.js';
import { takeConversion } from '../streams/pump.js';
import { asPath } from './paths.js';
import { replaceFile } from './replacement.js';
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
  const { readable, writable } = asUnusedPair(stream);
  const reader = readable.getReader();
  const writer = writable.getWriter();
  const conversion = takeConversion(readable, writable);

  function stop(reason: unknown): void {
    writer.abort(reason).catch(ignore);
    reader.cancel(reason).catch(ignore);
  }

  const stopListening = whenAborted(signal, stop);
  let input: FileHandle | undefined;
  try {
    const source = await open(from, 'r');
    input = source;
    await replaceFile(to, signal, (output) =>
      conversion ? throughConversion(source, conversion, output) : throughStreams(source, writer, reader, output),
    );
    // Its readable side has had nothing, and still listens to the stream's own signal.
    if (conversion) await reader.cancel().catch(ignore);
  } catch (error) {
    stop(error);
    throw signal?.aborted ? signal.reason : error;
  } finally {
    stopListening();
    await input?.close();
  }
}
