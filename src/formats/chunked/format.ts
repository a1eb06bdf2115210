// C2SP chunked encryption with SHA-512; docs/stream-format.md describes it.
import { specOf } from '../../ciphers/aead.js';
import type { AeadSpec } from '../../ciphers/aead-spec.js';
import { type Backend, currentBackend } from '../../engine/backends.js';
import { ChunkKey } from '../../engine/chunk-key.js';
import { type Direction, TAG_BYTES } from '../../engine/engine.js';
import { equalOn } from '../../engine/operations/compare.js';
import { chunksIn } from '../../engine/operations/run.js';
import { SnowmeltError } from '../../errors.js';
import { hkdfExpand } from '../../hashes/hmac.js';
import { SHA512 } from '../../hashes/sha512.js';
import { asBytes, asSized, NO_BYTES } from '../../input/bytes.js';
import { describe, invalid } from '../../input/describe.js';
import { joinBytes } from '../../input/join.js';
import { asUtf8 } from '../../input/text.js';
import { randomBytes } from '../../random.js';
import { Secrets, withSecrets } from '../../secrets.js';
import type { ChunkCodec } from '../../streams/codec.js';
import { damagedChunk } from '../damage.js';
import {
  CHUNK_BYTES,
  cutAt,
  HEADER_BYTES,
  MAX_CHUNKS,
  SALT_BYTES,
  SEALED_CHUNK_BYTES,
  tooManyChunks,
} from './sizes.js';

const SCHEME = { plaintextBytes: CHUNK_BYTES, marksLast: false };
const WRONG_KEY_CAUSES = 'the key, context or AEAD differs, or this is not a sealed stream';

const offsetOf = (index: number): number => HEADER_BYTES + index * SEALED_CHUNK_BYTES;

function codecOf(direction: Direction, key: ChunkKey): ChunkCodec {
  const [chunkBytes, growth] = direction === 'seal' ? [CHUNK_BYTES, TAG_BYTES] : [SEALED_CHUNK_BYTES, -TAG_BYTES];
  const allows = (index: number, count: number): boolean => index + count <= MAX_CHUNKS;
  return {
    chunkBytes,
    growth,
    key,
    allows,
    convert(run, output) {
      const { index, input } = run;
      const count = chunksIn(input.length, chunkBytes);
      if (!allows(index, count)) return { goodChunks: 0, error: tooManyChunks() };
      if (input.length + growth < 0) return { goodChunks: 0, error: cutAt(offsetOf(index) + input.length) };
      const goodChunks = key.convert(run, output);
      if (goodChunks === count) return undefined;
      return { goodChunks, error: damagedChunk(index + goodChunks, offsetOf(index + goodChunks)) };
    },
    destroy: () => key.destroy(),
  };
}

function asContext(context: unknown): Uint8Array {
  if (context === undefined) return NO_BYTES;
  return typeof context === 'string' ? asUtf8('context', context) : new Uint8Array(asBytes('context', context));
}

/** The caller's AEAD, key and context, checked and copied. It keeps the backend that was current when it was made. */
export class InputKey {
  readonly backend: Backend;
  readonly #spec: AeadSpec;
  readonly #label: Uint8Array;
  readonly #context: Uint8Array;
  readonly #secrets = new Secrets();
  readonly #key: Uint8Array;

  constructor(aead: unknown, key: unknown, context: unknown) {
    const spec = specOf(aead);
    const labels = spec?.chunkedLabels ?? {};
    const keyLengths = Object.keys(labels).map(Number);
    if (spec === undefined || keyLengths.length === 0) {
      throw invalid('aead', 'chacha20Poly1305, aesGcm, aegis128L, aegis256 or snowVGcm', spec?.name ?? describe(aead));
    }
    const keyBytes = asSized('key', key, keyLengths);
    this.#spec = spec;
    this.#label = asUtf8('label', `c2sp.org/chunked-encryption@v1+${labels[keyBytes.length]}\0`);
    this.#context = asContext(context);
    this.backend = currentBackend();
    this.#key = this.#secrets.copy(keyBytes);
  }

  /**
   * Returns the header and the codec of a new stream, or of the existing one with the `stored` header, which must match
   * this key. Sealing under a stored header reuses its nonces, so the content must be the same: see seekable/upload.
   */
  start(direction: Direction, stored?: Uint8Array): { header: Uint8Array<ArrayBuffer>; codec: ChunkCodec } {
    if (stored && stored.length < HEADER_BYTES) throw cutAt(stored.length);
    const salt = stored ? joinBytes([stored.subarray(0, SALT_BYTES)]) : randomBytes(SALT_BYTES);
    const nonceAt = this.#key.length;
    const commitmentAt = this.#key.length + this.#spec.nonceLength;
    return withSecrets((secrets) => {
      const derived = secrets.hold(this.#expand([this.#label, salt], commitmentAt + HEADER_BYTES - SALT_BYTES));
      const header = joinBytes([salt, derived.subarray(commitmentAt)]);
      if (stored && !equalOn(this.backend, stored, header)) {
        secrets.hold(header);
        throw new SnowmeltError('WRONG_KEY', `The header does not match: ${WRONG_KEY_CAUSES}.`);
      }
      const key = derived.subarray(0, nonceAt);
      const nonce = derived.subarray(nonceAt, commitmentAt);
      return {
        header,
        codec: codecOf(direction, new ChunkKey(this.backend, this.#spec, SCHEME, direction, key, nonce)),
      };
    });
  }

  /** Derives a key for `purpose` that is tied to the stream with this header, and independent of its chunks' key. */
  subkey(purpose: string, header: Uint8Array): Uint8Array {
    return this.#expand([asUtf8('purpose', `${purpose}\0`), this.#label, header.subarray(0, SALT_BYTES)], 32);
  }

  destroy(): void {
    this.#secrets.wipe();
  }

  #expand(info: readonly Uint8Array[], length: number): Uint8Array {
    this.#secrets.check();
    return hkdfExpand(this.backend, SHA512, this.#key, [...info, this.#context], length);
  }
}
