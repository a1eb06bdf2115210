import { Secrets } from '../secrets.js';
import type { Task } from '../turns.js';
import { ChunkTranscoder } from './chunk-transcoder.js';
import type { MoreWork, Output, Transcoder } from './transcoder.js';

/** What comes before a format's chunks, to be read or written. */
export interface Preamble {
  /** For one that is read: takes its share of `input`, and returns the rest once it is complete. */
  take?(input: Uint8Array): Uint8Array | undefined;
  /** Writes it, or checks what was read, and gives the transcoder for the chunks. It must throw if the input ended early. */
  begin(output: Output): ChunkTranscoder | Task<ChunkTranscoder>;
  destroy(): void;
}

/** A header, and then chunks. */
export class Framed implements Transcoder {
  body: ChunkTranscoder | undefined;
  readonly #preamble: Preamble;

  constructor(preamble: Preamble) {
    this.#preamble = preamble;
  }

  update(input: Uint8Array, output: Output, continues: boolean): MoreWork {
    if (this.body) return this.body.update(input, output, continues);
    const rest = this.#preamble.take ? this.#preamble.take(input) : input;
    if (rest === undefined) return;
    const begun = this.#preamble.begin(output);
    if (!(begun instanceof ChunkTranscoder)) return this.#updateAfter(begun, rest, output, continues);
    this.body = begun;
    begun.update(rest, output, continues);
  }

  finish(output: Output): MoreWork {
    const begun = this.body ?? this.#preamble.begin(output);
    if (!(begun instanceof ChunkTranscoder)) return this.#finishAfter(begun, output);
    this.body = begun;
    begun.finish(output);
  }

  destroy(): void {
    this.#preamble.destroy();
    this.body?.destroy();
  }

  *#updateAfter(begin: Task<ChunkTranscoder>, input: Uint8Array, output: Output, continues: boolean): Task<void> {
    const secrets = new Secrets();
    try {
      const copy = secrets.copy(input);
      this.body = yield* begin;
      this.body.update(copy, output, continues);
    } finally {
      secrets.wipe();
    }
  }

  *#finishAfter(begin: Task<ChunkTranscoder>, output: Output): Task<void> {
    this.body = yield* begin;
    this.body.finish(output);
  }
}

/** Writes a header before whatever `body` writes. */
export function withHeader(header: Uint8Array<ArrayBuffer>, body: ChunkTranscoder): Transcoder {
  function begin(output: Output): ChunkTranscoder {
    output.emit(header);
    return body;
  }
  return new Framed({ begin, destroy: () => body.destroy() });
}

/**
 * Reads a header of fixed length, and passes the rest to the transcoder that `open` makes from it. `open` must throw
 * if the input ended and the header is short. `wipeKey` is called once that key is not needed.
 */
export function afterHeader(
  length: number,
  open: (header: Uint8Array) => ChunkTranscoder,
  wipeKey: () => void,
): Transcoder {
  const header = new Uint8Array(length);
  let filled = 0;
  return new Framed({
    take(input) {
      const part = input.subarray(0, length - filled);
      header.set(part, filled);
      filled += part.length;
      return filled < length ? undefined : input.subarray(part.length);
    },
    begin() {
      const body = open(header.subarray(0, filled));
      wipeKey();
      return body;
    },
    destroy: wipeKey,
  });
}
