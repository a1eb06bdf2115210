// A real sealed stream, taken apart into its chunks, and opened by the library in any order.
import { OpenStream, randomBytes, SnowmeltError, seal, sealedSize } from 'snowmelt';
import { chacha20Poly1305 } from 'snowmelt/chacha';
import { range } from '../../trace/words.js';

// The format's sizes.
export const CHUNK_BYTES = 16384;
const TAG_BYTES = 16;
const HEADER_BYTES = sealedSize(0) - TAG_BYTES;

export const CHUNK_LENGTHS = [CHUNK_BYTES, CHUNK_BYTES, CHUNK_BYTES, 1000];
export const MESSAGE_BYTES = CHUNK_LENGTHS.reduce((sum, length) => sum + length);

export interface Outcome {
  /** How many bytes the library handed over. */
  readonly delivered: number;
  readonly error: SnowmeltError | undefined;
}

export async function openInOrder(order: readonly number[]): Promise<Outcome> {
  const key = randomBytes(32);
  const sealed = seal(chacha20Poly1305, key, new Uint8Array(MESSAGE_BYTES));
  const start = (chunk: number): number => HEADER_BYTES + chunk * (CHUNK_BYTES + TAG_BYTES);
  const chunks = range(CHUNK_LENGTHS.length).map((chunk) => sealed.slice(start(chunk), start(chunk + 1)));
  const arriving = new Blob([sealed.slice(0, HEADER_BYTES), ...order.map((chunk) => chunks[chunk])]);
  const reader = arriving.stream().pipeThrough(new OpenStream(chacha20Poly1305, key)).getReader();
  let delivered = 0;
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) delivered += next.value.length;
    return { delivered, error: undefined };
  } catch (error) {
    if (error instanceof SnowmeltError) return { delivered, error };
    throw error;
  }
}
