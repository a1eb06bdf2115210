// C2SP chunked encryption with SHA-512; docs/stream-format.md describes it.
import { AeadKey, type AeadSpec, type Direction, specOf } from '../../ciphers/aead.js';
import { type Backend, currentBackend } from '../../engine/backends.js';
import { TAG_BYTES } from '../../engine/layout.js';
import { equalOn } from '../../equal.js';
import { SnowmeltError } from '../../errors.js';
import { hkdfExpand } from '../../hashes/hmac.js';
import { SHA512 } from '../../hashes/sha512.js';
import { asBytes, asSized, NO_BYTES } from '../../input/bytes.js';
import { describe, invalid } from '../../input/describe.js';
import { asUtf8 } from '../../input/text.js';
import { randomBytes } from '../../random.js';
import type { ChunkCodec } from '../chunk-transcoder.js';
import { damagedChunk } from '../damage.js';
import { CHUNK_BYTES, checkChunkIndex, cutAt, HEADER_BYTES, SALT_BYTES, SEALED_CHUNK_BYTES } from './sizes.js';

/** Seals or opens the chunks of one stream, in order from `index`. */
export class ChunkCipher implements ChunkCodec {
  readonly chunkBytes: number;
  readonly growth: number;
  index = 0;
  readonly #direction: Direction;
  readonly #key: AeadKey;
  readonly #baseNonce: Uint8Array;
  readonly #nonce: Uint8Array;

  constructor(direction: Direction, key: AeadKey, baseNonce: Uint8Array) {
    this.chunkBytes = direction === 'seal' ? CHUNK_BYTES : SEALED_CHUNK_BYTES;
    this.growth = direction === 'seal' ? TAG_BYTES : -TAG_BYTES;
    this.#direction = direction;
    this.#key = key;
    this.#baseNonce = baseNonce.slice();
    this.#nonce = baseNonce.slice();
  }

  convert(input: Uint8Array, output: Uint8Array): void {
    const index = this.index++;
    const offset = HEADER_BYTES + index * SEALED_CHUNK_BYTES;
    checkChunkIndex(index);
    if (input.length + this.growth < 0) throw cutAt(offset + input.length);

    // An index has 38 bits, so it reaches the last five bytes of the nonce.
    for (let i = 1, rest = index; i <= 5; i++, rest = Math.floor(rest / 256)) {
      const at = this.#nonce.length - i;
      this.#nonce[at] = this.#baseNonce[at] ^ (rest % 256);
    }
    if (!this.#key.run(this.#direction, this.#nonce, NO_BYTES, input, output)) throw damagedChunk(index, offset);
  }

  destroy(): void {
    this.#key.destroy();
    this.#baseNonce.fill(0);
    this.#nonce.fill(0);
  }
}

function asContext(context: unknown): Uint8Array {
  if (context === undefined) return NO_BYTES;
  return typeof context === 'string' ? asUtf8('context', context) : new Uint8Array(asBytes('context', context));
}

/** The caller's AEAD, key and context: checked, copied, and tied to the backend of the moment. */
export class InputKey {
  readonly #spec: AeadSpec;
  readonly #label: Uint8Array;
  readonly #context: Uint8Array;
  readonly #backend: Backend;
  readonly #key: Uint8Array;

  constructor(aead: unknown, key: unknown, context: unknown) {
    const spec = specOf(aead);
    const labels = spec?.chunkedLabels ?? {};
    const keyLengths = Object.keys(labels).map(Number);
    if (spec === undefined || keyLengths.length === 0) {
      throw invalid('aead', 'chacha20Poly1305, aesGcm or snowVGcm', spec?.name ?? describe(aead));
    }
    const keyBytes = asSized('key', key, keyLengths);
    this.#spec = spec;
    this.#label = asUtf8('label', `c2sp.org/chunked-encryption@v1+${labels[keyBytes.length]}\0`);
    this.#context = asContext(context);
    this.#backend = currentBackend();
    this.#key = new Uint8Array(keyBytes);
  }

  startSealing(): { header: Uint8Array<ArrayBuffer>; cipher: ChunkCipher } {
    const header = new Uint8Array(HEADER_BYTES);
    header.set(randomBytes(SALT_BYTES));
    return { header, cipher: this.#derive('seal', header) };
  }

  startOpening(header: Uint8Array): ChunkCipher {
    if (header.length < HEADER_BYTES) throw cutAt(header.length);
    const expected = new Uint8Array(header);
    const cipher = this.#derive('open', expected);
    if (equalOn(this.#backend, header, expected)) return cipher;
    cipher.destroy();
    throw new SnowmeltError(
      'WRONG_KEY',
      'The header does not match: the key, context or AEAD differs, or this is not a sealed stream.',
    );
  }

  destroy(): void {
    this.#key.fill(0);
  }

  /** Reads the salt from `header`, and writes the commitment after it. */
  #derive(direction: Direction, header: Uint8Array): ChunkCipher {
    const nonceAt = this.#key.length;
    const commitmentAt = nonceAt + this.#spec.nonceLength;
    const info = [this.#label, header.subarray(0, SALT_BYTES), this.#context];
    const derived = hkdfExpand(this.#backend, SHA512, this.#key, info, commitmentAt + HEADER_BYTES - SALT_BYTES);
    header.set(derived.subarray(commitmentAt), SALT_BYTES);
    const key = new AeadKey(this.#backend, this.#spec, derived.subarray(0, nonceAt));
    const cipher = new ChunkCipher(direction, key, derived.subarray(nonceAt, commitmentAt));
    derived.fill(0);
    return cipher;
  }
}
