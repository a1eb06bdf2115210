import type { Aead } from '../../ciphers/types.js';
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

/** Of a fixed length, even in shared memory that grows. */
function asData(data: unknown): Uint8Array {
  const bytes = asBytes('data', data);
  return bytes.subarray(0, bytes.length);
}

/** Two runs: the whole chunks, and the last. After a fault, the output holds no plaintext. */
function convertAll(codec: ChunkCodec, input: Uint8Array, output: Uint8Array): void {
  const { chunkBytes, growth } = codec;
  const count = Math.floor(input.length / chunkBytes);
  const [inputEnd, outputEnd] = [count * chunkBytes, count * (chunkBytes + growth)];
  const whole = { index: 0, input: input.subarray(0, inputEnd), endsStream: false };
  const last = { index: count, input: input.subarray(inputEnd), endsStream: true };
  const fault =
    (count > 0 ? codec.convert(whole, output.subarray(0, outputEnd)) : undefined) ??
    codec.convert(last, output.subarray(outputEnd));
  if (fault === undefined) return;
  wipe(output);
  throw fault.error;
}

/** What `SealStream` writes, for bytes in memory. */
export function seal(aead: Aead, key: KeyBytes, data: Bytes, options?: ContextOptions): Uint8Array<ArrayBuffer> {
  const inputKey = new InputKey(aead, key, asOptions(options, ['context']).context);
  let codec: ChunkCodec | undefined;
  try {
    const input = asData(data);
    const output = allocate(sealedSize(input.length));
    const started = inputKey.startSealing();
    codec = started.codec;
    output.set(started.header);
    convertAll(codec, input, output.subarray(HEADER_BYTES));
    return output;
  } finally {
    codec?.destroy();
    inputKey.destroy();
  }
}

/** Opens what `seal` or `SealStream` wrote: all of it, or nothing. */
export function open(aead: Aead, key: KeyBytes, data: Bytes, options?: ContextOptions): Uint8Array<ArrayBuffer> {
  const inputKey = new InputKey(aead, key, asOptions(options, ['context']).context);
  let codec: ChunkCodec | undefined;
  try {
    const input = asData(data);
    codec = inputKey.startOpening(input.subarray(0, HEADER_BYTES));
    const output = allocate(openedSize(input.length));
    convertAll(codec, input.subarray(HEADER_BYTES), output);
    return output;
  } finally {
    codec?.destroy();
    inputKey.destroy();
  }
}
