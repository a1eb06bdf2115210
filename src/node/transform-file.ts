import { type FileHandle, open } from 'node:fs/promises';
import { asBytes, type Bytes } from '../input/bytes.js';
import { describe, invalid } from '../input/describe.js';
import { asOptions } from '../input/options.js';
import { asSignal, whenAborted } from '../input/signal.js';
import { Pump } from '../streams/pump.js';
import { FileWriter } from './file-writer.js';
import { asPath } from './paths.js';
import { replaceFile } from './replacement.js';

interface StreamPair {
  readonly readable: ReadableStream<Bytes>;
  readonly writable: WritableStream<Uint8Array<ArrayBuffer>>;
}

const BATCH_BYTES = 2 * 2 ** 20;

function ignore(): void {}

/** Reads the next batch while the stream works on this one. */
async function feed(file: FileHandle, writer: WritableStreamDefaultWriter, reuseBuffers: boolean): Promise<void> {
  const buffers: Uint8Array[] = [];
  const read = (turn: number): Promise<{ buffer: Uint8Array; bytesRead: number }> => {
    if (!reuseBuffers || buffers[turn % 2] === undefined) buffers[turn % 2] = new Uint8Array(BATCH_BYTES);
    const reading = file.read(buffers[turn % 2], 0, BATCH_BYTES, null);
    reading.catch(ignore);
    return reading;
  };
  for (let turn = 0, next = read(0); ; ) {
    const { buffer, bytesRead } = await next;
    if (bytesRead === 0) return writer.close();
    next = read(++turn);
    await writer.write(buffer.subarray(0, bytesRead));
  }
}

/** Gathers the next batch while the disk takes this one. */
async function drain(reader: ReadableStreamDefaultReader<Bytes>, file: FileHandle): Promise<void> {
  const output = new FileWriter(file);
  for (let done = false; !done; ) {
    const batch: Uint8Array[] = [];
    for (let length = 0; !done && length < BATCH_BYTES && batch.length < 1024; ) {
      const result = await reader.read();
      done = result.done;
      if (done) break;
      const chunk = asBytes("The stream's output", result.value);
      batch.push(chunk);
      length += chunk.length;
    }
    await output.append(batch);
  }
  await output.end();
}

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

  function stop(reason: unknown): void {
    writer.abort(reason).catch(ignore);
    reader.cancel(reason).catch(ignore);
  }

  const stopListening = whenAborted(signal, stop);
  let input: FileHandle | undefined;
  try {
    const source = await open(from, 'r');
    input = source;
    // Our own streams are done with a chunk once its write resolves; others may keep it.
    await replaceFile(to, signal, async (output) => {
      await Promise.all([feed(source, writer, stream instanceof Pump), drain(reader, output)]);
    });
  } catch (error) {
    stop(error);
    throw signal?.aborted ? signal.reason : error;
  } finally {
    stopListening();
    await input?.close();
  }
}
