import type { Run } from '../../engine/operations/run.js';
import { FINAL, MESSAGE, type MessageChain, OVERHEAD_BYTES } from '../../engine/operations/secretstream.js';
import { SnowmeltError } from '../../errors.js';
import type { ChunkCodec, Fault } from '../../streams/codec.js';

/** Returns an error, if there is one. */
type ConvertMessage = (input: Uint8Array, output: Uint8Array, index: number, isLast: boolean) => Error | undefined;

export const unknownTag = (tag: number): SnowmeltError =>
  new SnowmeltError('MALFORMED', `A message is authentic, but its tag, ${tag}, is none of libsodium's four.`);

/** Each message depends on the MAC of the one before, so messages are converted one by one on the calling thread. */
export function serialCodec(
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

export function sealingCodec(chain: MessageChain, aad: Uint8Array, chunkSize: number): ChunkCodec {
  const seal: ConvertMessage = (input, output, _, isLast) =>
    void chain.seal(isLast ? FINAL : MESSAGE, aad, input, output);
  return { ...serialCodec(chain, chunkSize, OVERHEAD_BYTES, seal), holdsLast: true };
}
