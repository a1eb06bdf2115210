import { FINAL, HEADER_BYTES, type MessageChain, OVERHEAD_BYTES } from '../engine/operations/secretstream.js';
import { SnowmeltError } from '../errors.js';
import { NO_BYTES } from '../input/bytes.js';
import { joinBytes } from '../input/join.js';
import { allocate } from '../input/output.js';
import { wipe } from '../secrets.js';
import { ChunkTranscoder } from '../streams/chunk-transcoder.js';
import { damagedChunk, trailingBytes, truncated } from '../streams/damage.js';
import type { Output } from '../streams/transcoder.js';
import { serialCodec, unknownTag } from './codec.js';

/** A chunk that did not open, but begins with a message that does. */
interface ShortEnding {
  readonly message: Uint8Array;
  /** What has come after that. */
  following: Uint8Array;
  /** Where the chunk ends in the stream. */
  readonly chunkEnd: number;
  /** What is wrong, unless an empty final message follows. */
  readonly error: Error;
}

/** Where a stream stands in its chain of messages. */
class Reader {
  offset = HEADER_BYTES;
  hasEnded = false;
  shortEnding: ShortEnding | undefined;
  readonly #chain: MessageChain;
  readonly #aad: Uint8Array;

  constructor(chain: MessageChain, aad: Uint8Array) {
    this.#chain = chain;
    this.#aad = aad;
  }

  openChunk(chunk: Uint8Array, plaintext: Uint8Array, index: number): Error | undefined {
    if (chunk.length === 0) return undefined;
    if (this.hasEnded) return trailingBytes(this.offset);
    if (chunk.length < OVERHEAD_BYTES) return truncated(this.offset + chunk.length, 'without its last chunk');
    const tag = this.open(chunk, plaintext);
    if (tag !== undefined) return tag > FINAL ? unknownTag(tag) : undefined;

    const why = 'the key, chunkSize or aad differs, or the data is damaged';
    const error =
      index > 0
        ? damagedChunk(index, this.offset)
        : new SnowmeltError('AUTH_FAILED', `Chunk 0, at byte ${this.offset}, does not open: ${why}.`);
    const length = this.#chain.findShortMessage(this.#aad, chunk, plaintext);
    if (length !== undefined) {
      const [message, following] = [chunk.subarray(0, length), chunk.subarray(length)].map((part) => joinBytes([part]));
      this.shortEnding = { message, following, chunkEnd: this.offset + chunk.length, error };
    }
    return error;
  }

  /** The message's tag, or nothing for a forgery. */
  open(message: Uint8Array, plaintext: Uint8Array): number | undefined {
    const tag = this.#chain.open(this.#aad, message, plaintext);
    if (tag === undefined) return undefined;
    this.hasEnded = tag === FINAL;
    this.offset += message.length;
    return tag;
  }
}

/**
 * Many writers send their last data as an ordinary short message, and then an empty final one. Nothing marks that
 * boundary, so the chunk that holds it fails to open. Only then is the boundary looked for.
 */
export class OpeningTranscoder extends ChunkTranscoder {
  readonly #reader: Reader;
  /** Of the stream, before the present input. */
  #bytesTaken = HEADER_BYTES;

  constructor(chain: MessageChain, aad: Uint8Array, chunkSize: number) {
    const reader = new Reader(chain, aad);
    super(serialCodec(chain, chunkSize + OVERHEAD_BYTES, -OVERHEAD_BYTES, reader.openChunk.bind(reader)));
    this.#reader = reader;
  }

  override update(input: Uint8Array, output: Output, continues?: boolean): void {
    if (this.#reader.shortEnding === undefined) this.#untilShortEnding(() => super.update(input, output, continues));
    const ending = this.#reader.shortEnding;
    if (ending) this.#follow(ending, input.subarray(Math.max(0, ending.chunkEnd - this.#bytesTaken)), output);
    this.#bytesTaken += input.length;
  }

  override finish(output: Output): void {
    const reader = this.#reader;
    if (reader.shortEnding === undefined) this.#untilShortEnding(() => super.finish(output));
    if (reader.shortEnding) this.#follow(reader.shortEnding, NO_BYTES, output);
    if (!reader.hasEnded) throw reader.shortEnding?.error ?? truncated(reader.offset, 'without its last chunk');
  }

  #untilShortEnding(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (this.#reader.shortEnding === undefined || error !== this.#reader.shortEnding.error) throw error;
    }
  }

  /** The short message's plaintext goes out only once the final message has opened. */
  #follow(ending: ShortEnding, input: Uint8Array, output: Output): void {
    const reader = this.#reader;
    const missing = OVERHEAD_BYTES - ending.following.length;
    ending.following = joinBytes([ending.following, input.subarray(0, missing)]);
    if (!reader.hasEnded && ending.following.length === OVERHEAD_BYTES) {
      const plaintext = allocate(ending.message.length - OVERHEAD_BYTES);
      const tags = [reader.open(ending.message, plaintext), reader.open(ending.following, NO_BYTES)];
      const unknown = tags.find((tag = 0) => tag > FINAL);
      if (unknown || tags[0] === undefined || tags[1] !== FINAL) {
        wipe(plaintext);
        throw unknown ? unknownTag(unknown) : ending.error;
      }
      output.emit(plaintext);
    }
    if (input.length > missing) throw trailingBytes(reader.offset);
  }
}
