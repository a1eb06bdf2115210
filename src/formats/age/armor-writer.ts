// age's ASCII armor: strict PEM, in lines of 64 characters.

import { bytesOf, LINE_FEED } from '../../encoding/ascii.js';
import { encodeGroups, toPaddedBase64 } from '../../encoding/base64.js';
import { BufferPool } from '../../streams/buffer-pool.js';
import { type Pipe, sinkOf } from '../../streams/pipe.js';
import type { Task } from '../../turns.js';
import { COLUMNS } from './header.js';

export const BEGIN = '-----BEGIN AGE ENCRYPTED FILE-----';
export const END = '-----END AGE ENCRYPTED FILE-----';
export const LINE_BYTES = 48;

export function armoredSize(length: number): number {
  return BEGIN.length + END.length + 2 + 4 * Math.ceil(length / 3) + Math.ceil(length / LINE_BYTES);
}

/** Armors whatever `write` writes. */
export function* withArmor({ input, sink, threadLimit }: Pipe, write: (binary: Pipe) => Task<void>): Task<void> {
  const buffers = new BufferPool();
  /** The start of a line that is not full yet. */
  const line = new Uint8Array(LINE_BYTES);
  let filled = 0;
  let begun = false;

  function encode(bytes: Uint8Array): void {
    if (!begun) sink.write(bytesOf(`${BEGIN}\n`));
    begun = true;
    const text = sink.allocate((COLUMNS + 1) * Math.floor((filled + bytes.length) / LINE_BYTES));
    let at = 0;
    const writeLine = (source: Uint8Array, start: number): void => {
      at = encodeGroups(source, start, start + LINE_BYTES, text, at);
      text[at++] = LINE_FEED;
    };
    let from = Math.min(bytes.length, LINE_BYTES - filled);
    line.set(bytes.subarray(0, from), filled);
    filled += from;
    if (filled === LINE_BYTES) {
      writeLine(line, 0);
      for (; from + LINE_BYTES <= bytes.length; from += LINE_BYTES) writeLine(bytes, from);
      line.set(bytes.subarray(from));
      filled = bytes.length - from;
    }
    buffers.discard(bytes); // Not secret.
    sink.write(text);
  }

  yield* write({ input, sink: sinkOf(buffers, encode, sink), threadLimit });
  const last = toPaddedBase64(line.subarray(0, filled));
  sink.write(bytesOf(`${last && `${last}\n`}${END}\n`));
}
