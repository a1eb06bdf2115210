import type { Run } from '../engine/operations/run.js';
import { FINAL, HEADER_BYTES, MESSAGE, type MessageChain, OVERHEAD_BYTES } from '../engine/operations/secretstream.js';
import { SnowmeltError } from '../errors.js';
import type { ChunkCodec, Fault } from '../streams/chunk-transcoder.js';
import { damagedChunk, trailingBytes, truncated } from '../streams/damage.js';

/** Returns an error, if there is one. */
type ConvertMessage = (input: Uint8Array, output: Uint8Array, index: number, isLast: boolean) => Error | undefined;

/** Each message needs the tag of the one before, so these runs stay on the calling thread. */
function serialCodec(
  chain: MessageChain,
  chunkBytes: number,
  growth: number,
  convertMessage: ConvertMessage,
): ChunkCodec {
  function convert({ index, input, endsStream }: Run, output: Uint8Array): Fault | undefined {
    for (let i = 0; i === 0 || i * chunkBytes < input.length; i++) {
      const from = input.subarray(i * chunkBytes, (i + 1) * chunkBytes);
      const to = output.subarray(i * (chunkBytes + growth), (i + 1) * (chunkBytes + growth));
      const error = convertMessage(from, to, index + i, endsStream);
      if (error) return { goodChunks: i, error };
    }
    return undefined;
  }
  return { chunkBytes, growth, convert, destroy: () => chain.state.destroy() };
}

export function sealingCodec(chain: MessageChain, chunkSize: number): ChunkCodec {
  const seal: ConvertMessage = (input, output, _, isLast) => void chain.seal(isLast ? FINAL : MESSAGE, input, output);
  return { ...serialCodec(chain, chunkSize, OVERHEAD_BYTES, seal), holdsLast: true };
}

export function openingCodec(chain: MessageChain, chunkSize: number): ChunkCodec {
  let offset = HEADER_BYTES;
  let ended = false;

  const open: ConvertMessage = (message, plaintext, index) => {
    if (message.length === 0) return undefined;
    if (ended) return trailingBytes(offset);
    if (message.length < OVERHEAD_BYTES) return truncated(offset + message.length, 'without its last chunk');
    const tag = chain.open(message, plaintext);
    if (tag === undefined && index > 0) return damagedChunk(index, offset);
    if (tag === undefined) {
      return new SnowmeltError(
        'AUTH_FAILED',
        `Chunk 0, at byte ${offset}, does not open: the key or chunkSize differs, or the data is damaged.`,
      );
    }
    ended = tag === FINAL;
    offset += message.length;
    return undefined;
  };

  function checkEnd(): void {
    if (!ended) throw truncated(offset, 'without its last chunk');
  }
  return { ...serialCodec(chain, chunkSize + OVERHEAD_BYTES, -OVERHEAD_BYTES, open), checkEnd };
}
