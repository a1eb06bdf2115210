// The chunks of an age file, and the keys that come from its file key.

import { bytesOf } from '../../encoding/ascii.js';
import type { Backend } from '../../engine/backends.js';
import { ChunkKey } from '../../engine/chunk-key.js';
import { type Direction, TAG_BYTES } from '../../engine/engine.js';
import { hmacOf, RunningHash } from '../../engine/operations/digest.js';
import { chunksIn, type Run } from '../../engine/operations/run.js';
import { SHA256 } from '../../hashes/sha256.js';
import { NO_BYTES } from '../../input/bytes.js';
import { withSecrets } from '../../secrets.js';
import type { ChunkCodec, Fault } from '../../streams/codec.js';
import type { Task } from '../../turns.js';
import { damagedChunk, trailingBytes, truncated } from '../damage.js';
import { malformed, NONCE_BYTES } from './header.js';
import { hintOfText } from './mangled.js';
import { AEAD, AEAD_NONCE_BYTES, deriveKey } from './stanzas/wrapping.js';

export const CHUNK_BYTES = 65536;
const SEALED_CHUNK_BYTES = 65552;
const SCHEME = { plaintextBytes: CHUNK_BYTES, marksLast: true };
const MAC_SLICE_BYTES = 8 * 1024;

/** Computes the header's MAC in slices, with pauses for the event loop, since a header may have megabytes. */
export function* headerMac(backend: Backend, fileKey: Uint8Array, covered: string): Task<Uint8Array> {
  const mac = withSecrets(
    (secrets) =>
      new RunningHash(backend, hmacOf(SHA256, secrets.hold(deriveKey(backend, fileKey, NO_BYTES, 'header')))),
  );
  try {
    for (let at = 0; at < covered.length; at += MAC_SLICE_BYTES) {
      if (at > 0) yield;
      mac.absorb(bytesOf(covered.slice(at, at + MAC_SLICE_BYTES)));
    }
    return mac.digest(SHA256.digestBytes);
  } finally {
    mac.destroy();
  }
}

export function payloadKey(backend: Backend, direction: Direction, fileKey: Uint8Array, nonce: Uint8Array): ChunkKey {
  return withSecrets((secrets) => {
    const key = secrets.hold(deriveKey(backend, fileKey, nonce, 'payload'));
    return new ChunkKey(backend, AEAD, SCHEME, direction, key, new Uint8Array(AEAD_NONCE_BYTES));
  });
}

export function sealingCodec(key: ChunkKey): ChunkCodec {
  return {
    chunkBytes: CHUNK_BYTES,
    growth: TAG_BYTES,
    holdsLast: true,
    key,
    convert: (run, output) => void key.convert(run, output),
    destroy: () => key.destroy(),
  };
}

/** The payload's length: the nonce and all the chunks, without the header. */
export function payloadBytesFor(plaintextLength: number): number {
  return NONCE_BYTES + plaintextLength + chunksIn(plaintextLength, CHUNK_BYTES) * TAG_BYTES;
}

/** Returns an error if `length` is not a valid length for the last chunk. */
function badLastLength(index: number, offset: number, length: number): Error | undefined {
  if (length < TAG_BYTES) return truncated(offset + length, 'without its last chunk');
  return length === TAG_BYTES && index > 0 ? malformed('it is cut short, or ends in an empty chunk') : undefined;
}

/** `lastIndex` is where the file's size puts the last chunk, if the size is known. */
export function openingCodec(key: ChunkKey, startsAt: number, lastIndex?: number): ChunkCodec {
  const offsetOf = (index: number): number => startsAt + index * SEALED_CHUNK_BYTES;
  let hasEnded = false;

  function convert(run: Run, output: Uint8Array): Fault | undefined {
    const { index, input, endsStream } = run;
    if (hasEnded) return input.length > 0 ? { goodChunks: 0, error: trailingBytes(offsetOf(index)) } : undefined;
    const error = endsStream ? badLastLength(index, offsetOf(index), input.length) : undefined;
    if (error) return { goodChunks: 0, error };

    const count = chunksIn(input.length, SEALED_CHUNK_BYTES);
    const good = key.convert(run, output);
    if (good === count) return undefined;

    // A full chunk that does not open may be the last, which has another nonce.
    const stuck = index + good;
    const sealed = input.subarray(good * SEALED_CHUNK_BYTES, (good + 1) * SEALED_CHUNK_BYTES);
    const plaintext = output.subarray(good * CHUNK_BYTES, (good + 1) * CHUNK_BYTES);
    hasEnded = !endsStream && key.convert({ index: stuck, input: sealed, endsStream: true }, plaintext) === 1;
    if (!hasEnded) return { goodChunks: good, error: damagedChunk(stuck, offsetOf(stuck), hintOfText(sealed)) };
    const isEarly = stuck < (lastIndex ?? stuck);
    if (good + 1 === count && !isEarly) return undefined;
    return { goodChunks: isEarly ? good : good + 1, error: trailingBytes(offsetOf(stuck + 1)) };
  }

  return {
    chunkBytes: SEALED_CHUNK_BYTES,
    growth: -TAG_BYTES,
    key,
    allows: () => !hasEnded,
    convert,
    destroy: () => key.destroy(),
  };
}

/** Returns the index of the file's last chunk. Throws for a length that no age file has. */
export function lastIndexOf(startsAt: number, fileBytes: number): number {
  const index = Math.max(0, Math.ceil((fileBytes - startsAt) / SEALED_CHUNK_BYTES) - 1);
  const offset = startsAt + index * SEALED_CHUNK_BYTES;
  const error = badLastLength(index, offset, fileBytes - offset);
  if (error) throw error;
  return index;
}

/** The most plaintext that `length` bytes of chunks can hold. For a complete file, this is exact. */
export function plaintextBytesIn(length: number): number {
  return Math.floor(length / SEALED_CHUNK_BYTES) * CHUNK_BYTES + Math.max(0, (length % SEALED_CHUNK_BYTES) - TAG_BYTES);
}
