// Seals a source by segments: stretches of chunks that are held back until all of their tags are known.
import { TAG_BYTES } from '../../engine/engine.js';
import { whenAborted } from '../../input/signal.js';
import { type ChunkCodec, ChunkTranscoder } from '../chunk-transcoder.js';
import { Conversion, type ConversionOptions, type Sink } from '../conversion.js';
import { Scratch } from '../scratch.js';
import { Feed } from '../seekable/feed.js';
import type { Slots } from '../seekable/slots.js';
import type { Range, Store } from '../seekable/source.js';

/** Of plaintext. It is part of the token's format. */
export const SEGMENT_BYTES = 262144;

/** A source of plaintext, and the chunks that it becomes. */
export interface Sealing {
  readonly store: Store;
  readonly slots: Slots;
  /** It serves every read, so none destroys it. */
  readonly codec: ChunkCodec;
  readonly lastIndex: number;
  readonly threadLimit: number;
}

export interface SegmentReceiver extends Pick<ConversionOptions, 'onProgress'> {
  /** The chunks are lent until it returns. Nothing of them may get out unless their content is known to be the first. */
  take(segment: number, chunks: readonly Uint8Array[]): void;
  /** For a stream: a promise to wait for while it is full. */
  room?: (() => Promise<void> | undefined) | undefined;
}

export const chunksInSegment = ({ codec }: Sealing): number => SEGMENT_BYTES / codec.chunkBytes;

export const segmentCount = (sealing: Sealing): number => Math.floor(sealing.lastIndex / chunksInSegment(sealing)) + 1;

/** Ciphertext that is not let out may share its nonces with some that was, so it is wiped like plaintext. */
class SegmentSink implements Pick<Sink, 'allocate' | 'emit'> {
  readonly #sealing: Sealing;
  readonly #receiver: SegmentReceiver;
  readonly #scratch = new Scratch();
  /** Of the segment that is not complete yet, and the buffers that they lie in. */
  readonly #chunks: Uint8Array[] = [];
  readonly #buffers: Uint8Array[] = [];
  #segment: number;

  constructor(sealing: Sealing, receiver: SegmentReceiver, firstSegment: number) {
    this.#sealing = sealing;
    this.#receiver = receiver;
    this.#segment = firstSegment;
  }

  allocate = (length: number): Uint8Array<ArrayBuffer> => this.#scratch.take(length);

  emit = (bytes: Uint8Array): void => {
    const { codec, lastIndex } = this.#sealing;
    const [sealedBytes, full] = [codec.chunkBytes + TAG_BYTES, chunksInSegment(this.#sealing)];
    this.#buffers.push(bytes);
    for (let at = 0; at < bytes.length; at += sealedBytes) {
      const count = this.#chunks.push(bytes.subarray(at, at + sealedBytes));
      if (count < full && this.#segment * full + count <= lastIndex) continue;
      this.#receiver.take(this.#segment++, this.#chunks.splice(0));
      this.#release(at + sealedBytes < bytes.length ? 1 : 0);
    }
  };

  wipe(): void {
    this.#release(0);
    this.#scratch.wipe();
  }

  #release(keptCount: number): void {
    for (const buffer of this.#buffers.splice(0, this.#buffers.length - keptCount)) this.#scratch.giveBack(buffer);
  }
}

/** `segments` is a range of their numbers. */
export async function sealSegments(
  sealing: Sealing,
  segments: Range,
  signal: AbortSignal | undefined,
  receiver: SegmentReceiver,
): Promise<void> {
  const { store, slots, codec, threadLimit } = sealing;
  const { onProgress, room } = receiver;
  const isToEnd = segments.end === segmentCount(sealing);
  const feed = new Feed(
    { start: segments.start * SEGMENT_BYTES, end: isToEnd ? store.size : segments.end * SEGMENT_BYTES },
    { store, slots, chunkBytes: codec.chunkBytes, isStream: room !== undefined, isSecret: true },
  );
  // A range that stops short of the end has no last chunk to hold back.
  const borrowed = { ...codec, holdsLast: isToEnd && Boolean(codec.holdsLast), destroy() {} };
  const conversion = new Conversion(
    { threadLimit, onProgress },
    () => new ChunkTranscoder(borrowed, segments.start * chunksInSegment(sealing)),
  );
  const sink = new SegmentSink(sealing, receiver, segments.start);
  const { allocate, emit } = sink;
  conversion.sink = { allocate, emit, room: () => room?.(), fail: (reason) => feed.stop(reason) };
  const stopListening = whenAborted(signal, (reason) => conversion.stop(reason));
  try {
    await feed.pourInto(conversion);
    await conversion.close(isToEnd);
  } catch (error) {
    throw await conversion.fail(error);
  } finally {
    stopListening();
    sink.wipe();
  }
}
