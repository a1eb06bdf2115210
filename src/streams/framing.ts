import type { ChunkTranscoder } from './chunk-transcoder.js';
import type { Emit, Transcoder } from './pump.js';

/** Writes a header before whatever `body` writes. */
export function withHeader(header: Uint8Array<ArrayBuffer>, body: ChunkTranscoder): Transcoder {
  let sent = false;
  function send(emit: Emit): void {
    if (!sent) emit(header);
    sent = true;
  }
  return {
    sliceBytes: body.sliceBytes,
    update(input, emit) {
      send(emit);
      body.update(input, emit);
    },
    finish(emit) {
      send(emit);
      body.finish(emit);
    },
    destroy: () => body.destroy(),
  };
}

export interface HeaderReader {
  readonly headerBytes: number;
  /** Makes the transcoder for the rest. It must throw if the input ended and `header` is short. */
  open(header: Uint8Array): ChunkTranscoder;
  destroy(): void;
}

/** Reads a header of fixed length, and passes the rest to the transcoder that it yields. */
export function afterHeader(reader: HeaderReader): Transcoder {
  const header = new Uint8Array(reader.headerBytes);
  let filled = 0;
  let body: ChunkTranscoder | undefined;
  return {
    get sliceBytes() {
      return body?.sliceBytes;
    },
    update(input, emit) {
      let rest = input;
      if (body === undefined) {
        const part = input.subarray(0, header.length - filled);
        header.set(part, filled);
        filled += part.length;
        if (filled < header.length) return;
        body = reader.open(header);
        reader.destroy();
        rest = input.subarray(part.length);
      }
      body.update(rest, emit);
    },
    finish(emit) {
      body ??= reader.open(header.subarray(0, filled));
      body.finish(emit);
    },
    destroy() {
      reader.destroy();
      body?.destroy();
    },
  };
}
