// The chunks of an age file, and the keys that come from its file key.
import type { AeadKey, Direction } from '../ciphers/aead.js';
import type { Backend } from '../engine/backends.js';
import { TAG_BYTES } from '../engine/layout.js';
import { hmac } from '../hashes/hmac.js';
import { SHA256 } from '../hashes/sha256.js';
import { NO_BYTES } from '../input/bytes.js';
import type { ChunkCodec } from '../streams/chunk-transcoder.js';
import { damagedChunk, trailingBytes, truncated } from '../streams/damage.js';
import type { ChunkRow } from '../streams/seekable/reader.js';
import { bytesOf } from './ascii.js';
import { malformed } from './header.js';
import { aeadKey, deriveKey } from './stanzas/wrapping.js';

export const CHUNK_BYTES = 65536;
const SEALED_CHUNK_BYTES = 65552;

export function headerMac(backend: Backend, fileKey: Uint8Array, covered: string): Uint8Array {
  const key = deriveKey(backend, fileKey, NO_BYTES, 'header');
  const mac = hmac(backend, SHA256, key, [bytesOf(covered)]);
  key.fill(0);
  return mac;
}

export class PayloadKey {
  readonly #key: AeadKey;
  readonly #nonce = new Uint8Array(12);

  constructor(backend: Backend, fileKey: Uint8Array, nonce: Uint8Array) {
    this.#key = aeadKey(backend, deriveKey(backend, fileKey, nonce, 'payload'));
  }

  /** False means a wrong tag. */
  run(direction: Direction, index: number, isLast: boolean, input: Uint8Array, output: Uint8Array): boolean {
    // An index is below 2^53, so it reaches seven of its eleven bytes.
    for (let at = 10, rest = index; at > 3; at--, rest = Math.floor(rest / 256)) this.#nonce[at] = rest % 256;
    this.#nonce[11] = isLast ? 1 : 0;
    return this.#key.run(direction, this.#nonce, NO_BYTES, input, output);
  }

  destroy(): void {
    this.#key.destroy();
  }
}

export function sealingCodec(key: PayloadKey): ChunkCodec {
  let index = 0;
  return {
    chunkBytes: CHUNK_BYTES,
    growth: TAG_BYTES,
    holdsLast: true,
    convert: (input, output, isLast) => key.run('seal', index++, isLast, input, output),
    destroy: () => key.destroy(),
  };
}

function checkLastLength(index: number, offset: number, length: number): void {
  if (length < TAG_BYTES) throw truncated(offset + length, 'without its last chunk');
  if (length === TAG_BYTES && index > 0) throw malformed('it is cut short, or ends in an empty chunk');
}

/** Opens a chunk, and says whether it is marked as the last. A full one may be either. */
function openChunk(key: PayloadKey, startsAt: number, index: number, sealed: Uint8Array, output: Uint8Array): boolean {
  if (sealed.length === SEALED_CHUNK_BYTES && key.run('open', index, false, sealed, output)) return false;
  if (key.run('open', index, true, sealed, output)) return true;
  throw damagedChunk(index, startsAt + index * SEALED_CHUNK_BYTES);
}

export function openingCodec(key: PayloadKey, startsAt: number): ChunkCodec {
  let index = 0;
  let ended = false;
  return {
    chunkBytes: SEALED_CHUNK_BYTES,
    growth: -TAG_BYTES,
    convert(input, output, isLast) {
      const offset = startsAt + index * SEALED_CHUNK_BYTES;
      if (ended && input.length > 0) throw trailingBytes(offset);
      if (ended) return;
      if (isLast) checkLastLength(index, offset, input.length);
      ended = openChunk(key, startsAt, index++, input, output);
    },
    destroy: () => key.destroy(),
  };
}

/** Refuses a length that no age file has. */
export function lastIndexOf(startsAt: number, fileBytes: number): number {
  const index = Math.max(0, Math.ceil((fileBytes - startsAt) / SEALED_CHUNK_BYTES) - 1);
  const offset = startsAt + index * SEALED_CHUNK_BYTES;
  checkLastLength(index, offset, fileBytes - offset);
  return index;
}

export function chunkRow(key: PayloadKey, startsAt: number, lastIndex: number): ChunkRow {
  return {
    startsAt,
    chunkBytes: CHUNK_BYTES,
    lastIndex,
    open(index, sealed, output) {
      const end = startsAt + (index + 1) * SEALED_CHUNK_BYTES;
      if (openChunk(key, startsAt, index, sealed, output) === (index === lastIndex)) return;
      throw index === lastIndex ? truncated(end, 'without its last chunk') : trailingBytes(end);
    },
    destroy: () => key.destroy(),
  };
}
