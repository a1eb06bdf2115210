import type { Aead } from '../../ciphers/types.js';
import type { Direction } from '../../engine/engine.js';
import { asBytes, type Bytes, type KeyBytes } from '../../input/bytes.js';
import { asOptions } from '../../input/options.js';
import { allocate } from '../../input/output.js';
import { wipe } from '../../secrets.js';
import type { ChunkCodec } from '../../streams/codec.js';
import { InputKey } from './format.js';
import { HEADER_BYTES, openedSize, sealedSize } from './sizes.js';

export interface ContextOptions {
  /** Binds the data to a purpose or a name. It is not stored, and opening needs the same. */
  context?: Bytes | string | undefined;
}

/** Converts `data` in two runs: the whole chunks, and the last. After a fault, the output holds no plaintext. */
function convertAll(direction: Direction, [aead, key, data, options]: unknown[]): Uint8Array<ArrayBuffer> {
  const inputKey = new InputKey(aead, key, asOptions(options, ['context']).context);
  let codec: ChunkCodec | undefined;
  try {
    // Of a fixed length, even in shared memory that grows.
    const bytes = asBytes('data', data);
    const { length } = bytes;
    const seals = direction === 'seal';
    const started = inputKey.start(direction, seals ? undefined : bytes.subarray(0, HEADER_BYTES));
    codec = started.codec;
    const result = allocate(seals ? sealedSize(length) : openedSize(length));
    if (seals) result.set(started.header);
    const input = bytes.subarray(seals ? 0 : HEADER_BYTES, length);
    const output = result.subarray(seals ? HEADER_BYTES : 0);
    const count = Math.floor(input.length / codec.chunkBytes);
    const inputEnd = count * codec.chunkBytes;
    const outputEnd = count * (codec.chunkBytes + codec.growth);
    const whole = { index: 0, input: input.subarray(0, inputEnd), endsStream: false };
    const last = { index: count, input: input.subarray(inputEnd), endsStream: true };
    const fault =
      (count > 0 ? codec.convert(whole, output.subarray(0, outputEnd)) : undefined) ??
      codec.convert(last, output.subarray(outputEnd));
    if (fault === undefined) return result;
    wipe(output);
    throw fault.error;
  } finally {
    codec?.destroy();
    inputKey.destroy();
  }
}

/** What `SealStream` writes, for bytes in memory. */
export function seal(aead: Aead, key: KeyBytes, data: Bytes, options?: ContextOptions): Uint8Array<ArrayBuffer> {
  return convertAll('seal', [aead, key, data, options]);
}

/** Opens what `seal` or `SealStream` wrote: all of it, or nothing. */
export function open(aead: Aead, key: KeyBytes, data: Bytes, options?: ContextOptions): Uint8Array<ArrayBuffer> {
  return convertAll('open', [aead, key, data, options]);
}
