// Takes the input through a stream to the output.
import { openSync } from 'node:fs';
import { saveFile, type TransformPair, transformFile } from 'snowmelt/node';
import type { Input } from './input.js';
import { cannot } from './messages.js';
import type { Output } from './output.js';
import { planPermissions } from './permissions.js';
import { ignore, isTerminal, STDERR, STDOUT } from './system.js';

export interface Files {
  readonly input: Input;
  readonly output: Output;
}

type Pair = ReadableWritablePair<Uint8Array, Uint8Array<ArrayBuffer>> & TransformPair;

/**
 * A regular file has the kind `other` only if it was named as /dev/fd/N. It is opened for appending: the shell has
 * already emptied it for `>`, and it must not be emptied for `>>`.
 */
function open({ kind, path, stats }: Output): string | number {
  if (kind === 'other') return openSync(path, stats?.isFile() ? 'a' : 'w');
  return kind === 'file' ? path : STDOUT;
}

export async function transfer(
  { input, output }: Files,
  writes: 'plaintext' | 'ciphertext',
  makeStream: (onProgress?: (bytes: number) => void) => Pair,
): Promise<void> {
  const isShown = output.kind === 'standard output' && isTerminal(STDOUT);
  // A pipe may lead to a pager, or to another program that draws on the terminal.
  const sharesTerminal = isShown || input.isTyped || output.stats?.isFIFO() || output.stats?.isSocket();
  const progress =
    !sharesTerminal && isTerminal(STDERR) ? (await import('./progress.js')).startProgress(input.stats) : undefined;
  let stream = makeStream(progress?.report);
  if (isShown) {
    const { screen } = await import('./screen.js');
    stream = {
      writable: stream.writable,
      readable: stream.readable.pipeThrough(screen(output.wantsText, input.isTyped)),
    };
  }
  try {
    const setPermissions = output.kind === 'file' && writes === 'ciphertext' ? planPermissions(output) : ignore;
    if (input.isTyped) {
      const typed = (await import('./screen.js')).typedStream(input, writes === 'plaintext');
      await saveFile(typed.pipeThrough(stream), open(output));
    } else await transformFile(input.file, open(output), stream);
    setPermissions();
  } catch (error) {
    const { syscall, path } = error as NodeJS.ErrnoException;
    const isInputs = syscall === 'read' || (path === input.file && path !== output.path);
    throw cannot(isInputs ? `read ${input.label}` : `write ${output.label}`, error);
  } finally {
    progress?.erase();
  }
}
