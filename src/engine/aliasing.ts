import { isUnsharedBuffer } from '../input/bytes.js';

export function isShared(buffer: ArrayBufferLike): boolean {
  return !(buffer instanceof ArrayBuffer) && !isUnsharedBuffer(buffer);
}

/**
 * How an output overlaps its input. C can handle `apart` and `in place`. Everything else is `unsafe`: a partial
 * overlap, or shared memory that another thread could change or read while C is running.
 */
export function aliasing(input: Uint8Array, output: Uint8Array): 'apart' | 'in place' | 'unsafe' {
  const from = input.buffer;
  const to = output.buffer;
  if (isShared(from) || isShared(to)) return 'unsafe';
  if (from !== to) return 'apart';
  const gap = output.byteOffset - input.byteOffset;
  if (gap === 0) return 'in place';
  return gap >= input.length || -gap >= output.length ? 'apart' : 'unsafe';
}
