import { FINAL, HEADER_BYTES, type MessageChain, OVERHEAD_BYTES } from '../../engine/operations/secretstream.js';
import { SnowmeltError } from '../../errors.js';
import { NO_BYTES } from '../../input/bytes.js';
import { joinBytes } from '../../input/join.js';
import { convertChunks } from '../../streams/chunks.js';
import type { Pipe } from '../../streams/pipe.js';
import type { Task } from '../../turns.js';
import { damagedChunk, trailingBytes, truncated } from '../damage.js';
import { serialCodec, unknownTag } from './codec.js';

/** A chunk that failed authentication as a whole, but starts with a shorter message that is authentic. */
interface ShortEnding {
  readonly message: Uint8Array;
  /** The rest of the chunk. */
  readonly following: Uint8Array;
  /** Where the chunk ends in the stream. */
  readonly chunkEnd: number;
  /** The error to throw, unless an empty final message follows. */
  readonly error: Error;
}

/** Opens a stream's messages in order, and tracks the position. */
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
        : new SnowmeltError('AUTH_FAILED', `Chunk 0, at byte ${this.offset}, cannot be decrypted: ${why}.`);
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

/** The short message's plaintext goes out only once the final message has opened. */
function* finishShort({ input, sink }: Pipe, reader: Reader, ending: ShortEnding): Task<void> {
  input.unread(input.position - ending.chunkEnd);
  const final = joinBytes([ending.following, yield* input.read(OVERHEAD_BYTES - ending.following.length)]);
  if (final.length < OVERHEAD_BYTES) throw ending.error;
  const plaintext = sink.allocate(ending.message.length - OVERHEAD_BYTES);
  const tags = [reader.open(ending.message, plaintext), reader.open(final, NO_BYTES)];
  const unknown = tags.find((tag = 0) => tag > FINAL);
  if (unknown || tags[0] === undefined || tags[1] !== FINAL) {
    sink.discard(plaintext);
    throw unknown ? unknownTag(unknown) : ending.error;
  }
  sink.write(plaintext);
  if (yield* input.fill()) throw trailingBytes(reader.offset);
}

/**
 * Opens the messages that follow the header. Many writers send their last data as an ordinary short message, and then an
 * empty final one. Nothing marks the boundary between the two, so the chunk that holds it fails to open. Only after that
 * failure is the boundary searched for.
 */
export function* openMessages(pipe: Pipe, chain: MessageChain, aad: Uint8Array, chunkSize: number): Task<void> {
  const reader = new Reader(chain, aad);
  const codec = serialCodec(chain, chunkSize + OVERHEAD_BYTES, -OVERHEAD_BYTES, reader.openChunk.bind(reader));
  try {
    yield* convertChunks(pipe, codec);
  } catch (error) {
    if (reader.shortEnding === undefined || error !== reader.shortEnding.error) throw error;
    yield* finishShort(pipe, reader, reader.shortEnding);
  } finally {
    codec.destroy();
  }
  if (!reader.hasEnded) throw truncated(reader.offset, 'without its last chunk');
}
