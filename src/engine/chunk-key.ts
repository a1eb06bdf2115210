import { HAS_WEB_WORKERS } from '#platform';
import { Secrets } from '../secrets.js';
import type { Backend } from './backends.js';
import type { Door } from './door.js';
import { type Direction, type Primitive, TAG_BYTES } from './engine.js';
import type { KeptState } from './kept-state.js';
import { prepareKey } from './operations/aead.js';
import { convertRun, type Run, type RunKey } from './operations/run.js';
import { nativePlace } from './threads/native.js';
import type { Place } from './threads/place.js';
import { tuning } from './threads/tuning.js';
import { webCryptoPlaces } from './threads/web-crypto.js';
import { workerPlace } from './threads/web-workers.js';

const NOWHERE: readonly Place[] = [];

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
  readonly #findPlaces: () => Place[];
  #places: readonly Place[] | undefined;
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
    this.#findPlaces = () => {
      if (module === undefined) return addon ? [nativePlace(addon, door)] : [];
      const compiled = { family: aead.algorithm.family.index, module };
      if (webCryptoName && rawKey) {
        webCryptoPlaces(webCryptoName, rawKey, direction, compiled).then(
          (places) => {
            this.#places = places;
          },
          () => undefined,
        );
      }
      return HAS_WEB_WORKERS ? [workerPlace(compiled)] : [];
    };
  }

  get door(): Door {
    return this.#state.door;
  }

  /** For a place's `send`. */
  get runKey(): RunKey {
    this.#secrets.check();
    return this.#runKey;
  }

  /** Best first. None while the data is short, and where only the calling thread can work. */
  get places(): readonly Place[] {
    this.#secrets.check();
    if (this.#bytesHere >= tuning.bytesBeforeThreads) this.#places ??= this.#findPlaces();
    return this.#places ?? NOWHERE;
  }

  /** On the calling thread. Returns how many chunks came before the first forgery. */
  convert(run: Run, output: Uint8Array): number {
    this.#bytesHere += run.input.length;
    return convertRun(this.#state.door, this.runKey, run, output);
  }

  destroy(): void {
    // One of them may hold a CryptoKey.
    this.#places = NOWHERE;
    this.#secrets.wipe();
    this.#state.destroy();
  }
}
