import type { Aead } from '../../ciphers/types.js';
import { asBytes, type Bytes } from '../../input/bytes.js';
import { asOptions } from '../../input/options.js';
import { allocate } from '../../input/output.js';
import { type ChunkCipher, InputKey } from './format.js';
import { HEADER_BYTES, openedSize, sealedSize } from './sizes.js';

export interface ContextOptions {
  /** Binds the data to a purpose or a name. It is not stored, and opening needs the same. */
  context?: Bytes | string | undefined;
}

function convertAll(cipher: ChunkCipher, input: Uint8Array, output: Uint8Array): void {
  const { chunkBytes, growth } = cipher;
  for (let from = 0, to = 0; from <= input.length; from += chunkBytes, to += chunkBytes + growth) {
    cipher.convert(input.subarray(from, from + chunkBytes), output.subarray(to, to + chunkBytes + growth));
  }
}

/** What `SealStream` writes, for bytes in memory. */
export function seal(aead: Aead, key: Uint8Array, data: Bytes, options?: ContextOptions): Uint8Array<ArrayBuffer> {
  const inputKey = new InputKey(aead, key, asOptions(options, ['context']).context);
  try {
    const input = asBytes('data', data);
    const output = allocate(sealedSize(input.length));
    const { header, cipher } = inputKey.startSealing();
    output.set(header);
    convertAll(cipher, input, output.subarray(HEADER_BYTES));
    cipher.destroy();
    return output;
  } finally {
    inputKey.destroy();
  }
}

/** Opens what `seal` or `SealStream` wrote: all of it, or nothing. */
export function open(aead: Aead, key: Uint8Array, data: Bytes, options?: ContextOptions): Uint8Array<ArrayBuffer> {
  const inputKey = new InputKey(aead, key, asOptions(options, ['context']).context);
  let cipher: ChunkCipher | undefined;
  let output: Uint8Array<ArrayBuffer> | undefined;
  try {
    const input = asBytes('data', data);
    cipher = inputKey.startOpening(input.subarray(0, HEADER_BYTES));
    output = allocate(openedSize(input.length));
    convertAll(cipher, input.subarray(HEADER_BYTES), output);
    return output;
  } catch (error) {
    output?.fill(0);
    throw error;
  } finally {
    cipher?.destroy();
    inputKey.destroy();
  }
}
