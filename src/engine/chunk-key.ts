import { HAS_WEB_WORKERS } from '#platform';
import { Secrets } from '../secrets.js';
import type { Backend } from './backends.js';
import { type Direction, type Primitive, TAG_BYTES } from './engine.js';
import type { KeptState } from './kept-state.js';
import { prepareKey } from './operations/aead.js';
import { convertRun, type Run, type RunKey } from './operations/run.js';
import { nativePlace } from './threads/native.js';
import type { Place } from './threads/place.js';
import { webCryptoPlace } from './threads/web-crypto.js';
import { workerPlace } from './threads/web-workers.js';

/** A key converts this much on the calling thread first, so that short data starts no thread. */
const BYTES_BEFORE_THREADS = 2 ** 20;

export interface ChunkAead extends Primitive {
  /** Its name in WebCrypto, if that does it much faster than wasm can. */
  readonly webCryptoName?: string;
}

/** How a format cuts its plaintext and makes its nonces. */
export interface ChunkScheme {
  readonly plaintextBytes: number;
  /** Whether a nonce's last byte marks the last chunk. The index ends before that byte then. */
  readonly marksLast: boolean;
}

/** The key of one stream's chunks, in one direction. It knows where their runs can be converted. */
export class ChunkKey {
  readonly #state: KeptState;
  readonly #secrets = new Secrets();
  readonly #runKey: RunKey;
  readonly #findPlace: () => Place | undefined;
  #place: Place | undefined;
  #bytesHere = 0;

  /** Copies `key`, and `nonce`, which is chunk 0's. */
  constructor(
    backend: Backend,
    aead: ChunkAead,
    scheme: ChunkScheme,
    direction: Direction,
    key: Uint8Array,
    nonce: Uint8Array,
  ) {
    this.#state = prepareKey(backend, aead, key);
    this.#runKey = {
      id: aead.algorithm.id,
      variant: aead.variant ?? 0,
      direction,
      state: this.#state.bytes,
      nonce: this.#secrets.copy(nonce),
      marksLast: scheme.marksLast,
      chunkBytes: scheme.plaintextBytes + (direction === 'open' ? TAG_BYTES : 0),
    };

    const { door } = this.#state;
    const { addon, module } = door.engine;
    const webCryptoName = module === undefined || backend.isNamed ? undefined : aead.webCryptoName;
    const rawKey = webCryptoName === undefined ? undefined : this.#secrets.copy(key);
    this.#findPlace = () => {
      if (addon) return nativePlace(addon, door);
      const webCrypto = webCryptoName && rawKey && webCryptoPlace(webCryptoName, rawKey, this.#runKey);
      if (webCrypto) return webCrypto;
      return HAS_WEB_WORKERS && module ? workerPlace({ family: aead.algorithm.family.index, module }) : undefined;
    };
  }

  /** For a place's `send`. */
  get runKey(): RunKey {
    this.#secrets.check();
    return this.#runKey;
  }

  /** Nothing while the data is short, and where only the calling thread can work. */
  place(): Place | undefined {
    this.#secrets.check();
    if (this.#bytesHere >= BYTES_BEFORE_THREADS) this.#place ??= this.#findPlace();
    return this.#place;
  }

  /** On the calling thread. Returns how many chunks came before the first forgery. */
  convert(run: Run, output: Uint8Array): number {
    this.#bytesHere += run.input.length;
    return convertRun(this.#state.door, this.runKey, run, output);
  }

  destroy(): void {
    this.#secrets.wipe();
    this.#state.destroy();
  }
}
