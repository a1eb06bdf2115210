// age's ASCII armor: strict PEM, in lines of 64 characters.
import { Scratch } from '../streams/scratch.js';
import type { Output, Transcoder } from '../streams/transcoder.js';
import { bytesOf, LINE_FEED } from './ascii.js';
import { encodeGroups, toPaddedBase64 } from './base64.js';
import { COLUMNS } from './header.js';

export const BEGIN = '-----BEGIN AGE ENCRYPTED FILE-----';
export const END = '-----END AGE ENCRYPTED FILE-----';
export const LINE_BYTES = 48;

export function armoredSize(length: number): number {
  return BEGIN.length + END.length + 2 + 4 * Math.ceil(length / 3) + Math.ceil(length / LINE_BYTES);
}

/** Armors whatever `inner` writes. */
export function withArmor(inner: Transcoder): Transcoder {
  const scratch = new Scratch();
  /** The start of a line that is not full yet. */
  const line = new Uint8Array(LINE_BYTES);
  let filled = 0;
  let begun = false;

  function encode(bytes: Uint8Array, output: Output): void {
    if (!begun) output.emit(bytesOf(`${BEGIN}\n`));
    begun = true;
    const text = output.allocate((COLUMNS + 1) * Math.floor((filled + bytes.length) / LINE_BYTES));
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
    scratch.giveBack(bytes); // Not secret.
    output.emit(text);
  }

  const binary = (output: Output): Output => ({
    allocate: (length) => scratch.take(length),
    emit: (bytes) => encode(bytes, output),
    discard() {},
    runs: output.runs,
  });

  return {
    update: (input, output, continues) => inner.update(input, binary(output), continues),
    *finish(output) {
      yield* inner.finish(binary(output)) ?? [];
      const last = toPaddedBase64(line.subarray(0, filled));
      output.emit(bytesOf(`${last && `${last}\n`}${END}\n`));
    },
    destroy: () => inner.destroy(),
  };
}
