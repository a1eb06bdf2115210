// age's ASCII armor: strict PEM, in lines of 64 characters.
import { allocate } from '../input/output.js';
import { Chunker } from '../streams/chunker.js';
import type { Emit, Transcoder } from '../streams/pump.js';
import { bytesOf, LINE_FEED } from './ascii.js';
import { encodeGroups, toBase64 } from './base64.js';
import { COLUMNS } from './header.js';

export const BEGIN = '-----BEGIN AGE ENCRYPTED FILE-----';
export const END = '-----END AGE ENCRYPTED FILE-----';
export const LINE_BYTES = 48;

export function armoredSize(length: number): number {
  return BEGIN.length + END.length + 2 + 4 * Math.ceil(length / 3) + Math.ceil(length / LINE_BYTES);
}

/** Armors whatever `inner` writes. */
export function withArmor(inner: Transcoder): Transcoder {
  const lines = new Chunker(LINE_BYTES);
  let begun = false;

  function encode(bytes: Uint8Array, emit: Emit): void {
    if (!begun) emit(bytesOf(`${BEGIN}\n`));
    begun = true;
    const text = allocate((COLUMNS + 1) * lines.countWith(bytes.length));
    let at = 0;
    const writeLine = (source: Uint8Array, start: number): void => {
      at = encodeGroups(source, start, start + LINE_BYTES, text, at);
      text[at++] = LINE_FEED;
    };
    // Whole lines go round the chunker, which would make a view of each.
    let from = Math.min(bytes.length, LINE_BYTES - lines.rest().length);
    lines.push(bytes.subarray(0, from), (line) => writeLine(line, 0));
    for (; from + LINE_BYTES <= bytes.length; from += LINE_BYTES) writeLine(bytes, from);
    lines.push(bytes.subarray(from), () => {});
    emit(text);
  }

  return {
    update: (input, emit) => inner.update(input, (bytes) => encode(bytes, emit)),
    *finish(emit) {
      yield* inner.finish((bytes) => encode(bytes, emit)) ?? [];
      const last = toBase64(lines.rest());
      emit(bytesOf(`${last && `${last.padEnd(4 * Math.ceil(last.length / 4), '=')}\n`}${END}\n`));
    },
    destroy: () => inner.destroy(),
  };
}
