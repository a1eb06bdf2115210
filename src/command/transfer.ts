// Takes the input through a stream to the output.
import { close, open } from 'node:fs';
import { promisify } from 'node:util';
import { type TransformPair, transformFile } from 'snowmelt/node';
import type { Input } from './input.js';
import { cannot } from './messages.js';
import type { Output } from './output.js';
import { planPermissions } from './permissions.js';
import { ignore, isTerminal, STDERR, STDOUT } from './system.js';
import { writerTo } from './writing.js';

export interface Job {
  readonly input: Input;
  readonly output: Output;
  readonly writesPlaintext: boolean;
  /** The stream must be done with a chunk's memory once its write has resolved, as snowmelt's are. */
  makeStream(onProgress: ((bytes: number) => void) | undefined): TransformPair;
}

type Chunks = ReadableStream<Uint8Array>;

/** Whatever fails, the reader of the result hears of it. */
function pour(input: Input, { readable, writable }: TransformPair): Chunks {
  const writer = writable.getWriter();
  async function feed(): Promise<void> {
    for await (const piece of input.pieces()) await writer.write(piece);
    await writer.close();
  }
  feed().catch((error) => writer.abort(error).catch(ignore));
  return readable as Chunks;
}

async function replaceFile({ input, output, writesPlaintext }: Job, stream: TransformPair): Promise<void> {
  const { filePath } = input;
  try {
    const setPermissions = writesPlaintext ? ignore : planPermissions(output);
    if (filePath === undefined) {
      // transformFile reads only by name. It is given nothing to read, and a pair whose output comes from elsewhere.
      const pair = { readable: pour(input, stream), writable: new WritableStream() };
      await transformFile(process.getBuiltinModule('node:os').devNull, output.path, pair);
    } else {
      await input.end();
      await transformFile(filePath, output.path, stream);
    }
    setPermissions();
  } catch (error) {
    const { syscall, path } = error as NodeJS.ErrnoException;
    const isInputs = filePath !== undefined && (syscall === 'read' || (path === filePath && path !== output.path));
    throw cannot(isInputs ? `read ${input.label}` : `write ${output.label}`, error);
  }
}

/** It is opened only when there is something to write, so that a wrong key leaves it as it is. */
async function writeToOther({ path, label, stats }: Output, chunks: Chunks): Promise<void> {
  const reader = chunks.getReader();
  let next = await reader.read();
  try {
    // A file comes here only as /dev/fd/N, which the shell has emptied already, unless it is to be appended to.
    const descriptor = await promisify(open)(path, stats?.isFile() ? 'a' : 'w');
    const write = writerTo(descriptor, label);
    for (; !next.done; next = await reader.read()) await write(next.value);
    await promisify(close)(descriptor);
  } catch (error) {
    throw cannot(`write ${label}`, error);
  }
}

async function writeToStandardOutput({ input, output }: Job, chunks: Chunks): Promise<void> {
  const write = writerTo(STDOUT, output.label);
  if (output.wantsText || (input.isTerminal && isTerminal(STDOUT))) {
    return (await import('./screen.js')).show(chunks, write, output.wantsText);
  }
  for await (const chunk of chunks) await write(chunk);
}

/** A pipe may lead to a pager, or to another program that draws on the terminal. */
function hasRoomForProgress({ input, output: { stats, kind } }: Job): boolean {
  const mayShareTerminal = stats?.isFIFO() || stats?.isSocket() || (kind === 'standard output' && isTerminal(STDOUT));
  return isTerminal(STDERR) && !input.isTerminal && !mayShareTerminal;
}

export async function transfer(job: Job): Promise<void> {
  const { input, output } = job;
  const total = input.filePath === undefined ? undefined : input.stats.size;
  const progress = hasRoomForProgress(job) ? (await import('./progress.js')).startProgress(total) : undefined;
  try {
    const stream = job.makeStream(progress?.report);
    if (output.kind === 'file') await replaceFile(job, stream);
    else if (output.kind === 'other') await writeToOther(output, pour(input, stream));
    else await writeToStandardOutput(job, pour(input, stream));
  } finally {
    progress?.erase();
  }
}
