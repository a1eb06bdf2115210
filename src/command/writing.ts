import { write } from 'node:fs';
import { promisify } from 'node:util';
import { cannot } from './messages.js';
import { codeOf, ignore, isTerminal, STDOUT } from './system.js';

/** Resolves once the system has all of the bytes. */
export type Write = (bytes: Uint8Array) => Promise<void>;

const writeFrom = promisify(write);

function throughNodeStream(): Write {
  const stream = process.stdout.on('error', ignore);
  return (bytes) =>
    new Promise((resolve, reject) => void stream.write(bytes, (error) => (error ? reject(error) : resolve())));
}

/**
 * Writes block on another thread, which is quickest for a pipe. Node's stream serves for a terminal, since
 * Windows' console takes no UTF-8 otherwise, and when someone has set standard output not to block.
 */
export function writerTo(descriptor: number, label: string): Write {
  let stream = descriptor === STDOUT && isTerminal(STDOUT) ? throughNodeStream() : undefined;
  async function writeSome(bytes: Uint8Array): Promise<number> {
    if (stream) return stream(bytes).then(() => bytes.length);
    try {
      return (await writeFrom(descriptor, bytes)).bytesWritten;
    } catch (error) {
      if (codeOf(error) !== 'EAGAIN' || descriptor !== STDOUT) throw error;
      stream = throughNodeStream();
      return 0;
    }
  }
  return async (bytes) => {
    try {
      for (let at = 0; at < bytes.length; ) at += await writeSome(bytes.subarray(at));
    } catch (error) {
      throw cannot(`write ${label}`, error);
    }
  };
}

export const print = (text: string): Promise<void> => writerTo(STDOUT, 'standard output')(Buffer.from(text));
