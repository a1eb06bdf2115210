// Fingerprints record what each segment held when the upload began. They are computed from the chunks' tags, so
// different content gives a different fingerprint unless the tags are forged.
import type { Backend } from '../../engine/backends.js';
import { TAG_BYTES } from '../../engine/engine.js';
import { equalOn } from '../../engine/operations/compare.js';
import { digestInto, type Hash, hmacOf, RunningHash } from '../../engine/operations/digest.js';
import { joinBytes } from '../../input/join.js';
import { allocate } from '../../input/output.js';
import { Secrets, withSecrets } from '../../secrets.js';
import { MAC_BYTES, uint64 } from './token.js';

/** For deriving an upload's MAC key. */
export const UPLOAD_PURPOSE = 'snowmelt upload v1';

const FINGERPRINT_BYTES = 16;

/** The first byte of each message, which keeps the key's three uses apart. */
const OF_SEGMENT = 0;
const OF_FINGERPRINTS = 1;
const OF_TOKEN = 2;

export class Fingerprints {
  readonly #backend: Backend;
  readonly #secrets = new Secrets();
  readonly #hmac: Hash;
  readonly #running: RunningHash;
  /** The segments' fingerprints in order, followed by scratch space for the one being compared. */
  readonly #all: Uint8Array;

  /** Copies `key`. */
  constructor(backend: Backend, hash: Hash, key: Uint8Array, segmentCount: number) {
    this.#all = this.#secrets.hold(allocate(FINGERPRINT_BYTES * (segmentCount + 1)));
    this.#backend = backend;
    this.#hmac = hmacOf(hash, this.#secrets.copy(key));
    this.#running = new RunningHash(backend, this.#hmac);
    this.#running.absorb(Uint8Array.of(OF_FINGERPRINTS));
  }

  /** Stores a segment's fingerprint. Call it once for each segment, in order. */
  readonly record = (segment: number, chunks: readonly Uint8Array[]): void => {
    this.#running.absorb(this.#compute(segment, chunks, this.#placeOf(segment)));
  };

  /** Compares a segment with its recorded fingerprint, in constant time. */
  matches(segment: number, chunks: readonly Uint8Array[]): boolean {
    const fingerprint = this.#compute(segment, chunks, this.#all.subarray(-FINGERPRINT_BYTES));
    return equalOn(this.#backend, fingerprint, this.#placeOf(segment));
  }

  /** The digest of all the recorded fingerprints. */
  digest(): Uint8Array {
    return this.#secrets.hold(this.#running.digest(MAC_BYTES));
  }

  macOfToken(covered: Uint8Array): Uint8Array {
    return this.#mac(OF_TOKEN, [covered], this.#secrets.hold(new Uint8Array(MAC_BYTES)));
  }

  destroy(): void {
    this.#secrets.wipe();
    this.#running.destroy();
  }

  #placeOf(segment: number): Uint8Array {
    return this.#all.subarray(FINGERPRINT_BYTES * segment, FINGERPRINT_BYTES * (segment + 1));
  }

  /** Two different tags under one nonce would reveal that nonce's MAC key, so the copy of the tags is wiped. */
  #compute(segment: number, chunks: readonly Uint8Array[], output: Uint8Array): Uint8Array {
    return withSecrets((secrets) => {
      const tags = secrets.hold(joinBytes(chunks.map((chunk) => chunk.subarray(-TAG_BYTES))));
      return this.#mac(OF_SEGMENT, [uint64(segment), tags], output);
    });
  }

  #mac(use: number, parts: readonly Uint8Array[], output: Uint8Array): Uint8Array {
    this.#secrets.check();
    return digestInto(this.#backend, this.#hmac, [Uint8Array.of(use), ...parts], output);
  }
}
