import type { Backend } from '../engine/backends.js';
import { ABSORB, SET_KEY, SQUEEZE } from '../engine/layout.js';
import { hmacSha512 } from '../generated/sha2.js';
import { NO_BYTES } from '../input/bytes.js';

const DIGEST_BYTES = 64;

/** HKDF-Expand with SHA-512 (RFC 5869, 2.3), for a key of up to 128 bytes. `info` comes in parts. */
export function hkdfExpand(backend: Backend, key: Uint8Array, info: readonly Uint8Array[], length: number): Uint8Array {
  const output = new Uint8Array(length);
  const core = backend.coreFor(hmacSha512.family);
  try {
    core.begin(hmacSha512);
    core.setKey(key);
    let previous: Uint8Array = NO_BYTES;
    for (let at = 0; at < length; at += DIGEST_BYTES) {
      core.run(SET_KEY);
      for (const part of [previous, ...info, Uint8Array.of(at / DIGEST_BYTES + 1)]) core.process(ABSORB, part);
      previous = output.subarray(at, at + DIGEST_BYTES);
      core.run(SQUEEZE, previous.length);
      previous.set(core.window(previous.length));
    }
  } finally {
    core.wipe();
  }
  return output;
}
