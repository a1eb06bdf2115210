import { SnowmeltError } from '../errors.js';
import type { ChunkCodec } from '../streams/chunk-transcoder.js';
import { damagedChunk, trailingBytes, truncated } from '../streams/damage.js';
import { FINAL, HEADER_BYTES, MESSAGE, type MessageChain, OVERHEAD_BYTES } from './messages.js';

export function sealingCodec(chain: MessageChain, chunkSize: number): ChunkCodec {
  return {
    chunkBytes: chunkSize,
    growth: OVERHEAD_BYTES,
    holdsLast: true,
    convert: (input, output, isLast) => chain.seal(isLast ? FINAL : MESSAGE, input, output),
    destroy: () => chain.state.destroy(),
  };
}

export function openingCodec(chain: MessageChain, chunkSize: number): ChunkCodec {
  let index = 0;
  let offset = HEADER_BYTES;
  let ended = false;

  function open(message: Uint8Array, plaintext: Uint8Array): void {
    if (ended) throw trailingBytes(offset);
    if (message.length < OVERHEAD_BYTES) throw truncated(offset + message.length, 'without its last chunk');
    const tag = chain.open(message, plaintext);
    if (tag === undefined && index > 0) throw damagedChunk(index, offset);
    if (tag === undefined) {
      throw new SnowmeltError(
        'AUTH_FAILED',
        `Chunk 0, at byte ${offset}, does not open: the key or chunkSize differs, or the data is damaged.`,
      );
    }
    ended = tag === FINAL;
    index++;
    offset += message.length;
  }

  return {
    chunkBytes: chunkSize + OVERHEAD_BYTES,
    growth: -OVERHEAD_BYTES,
    convert(input, output) {
      if (input.length > 0) open(input, output);
    },
    checkEnd() {
      if (!ended) throw truncated(offset, 'without its last chunk');
    },
    destroy: () => chain.state.destroy(),
  };
}
