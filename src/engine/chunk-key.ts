import { HAS_WEB_WORKERS } from '#platform';
import { Secrets } from '../secrets.js';
import type { Backend } from './backends.js';
import type { Door } from './door.js';
import type { Direction } from './engine.js';
import type { KeptState } from './kept-state.js';
import { type AeadPrimitive, prepareKey } from './operations/aead.js';
import { convertRun, type Run, type RunKey } from './operations/run.js';
import { type Executor, INLINE } from './threads/executor.js';
import { nativeExecutor } from './threads/native.js';
import { webCryptoExecutor } from './threads/web-crypto.js';
import { workerExecutor } from './threads/web-workers.js';

/**
 * A stream whose output has a reader uses native threads only if the thread limit is at least this. Such a stream
 * already keeps other cores busy: with the programs on either side of a pipe, or with V8's garbage collector, which has
 * to free each chunk of a Web Stream.
 */
const THREADS_TO_SPARE = 4;

export interface ChunkAead extends AeadPrimitive {
  /** Its name in WebCrypto, if that does it much faster than wasm can. */
  readonly webCryptoName?: string;
}

/** How a format cuts its plaintext and makes its nonces. */
export interface ChunkScheme {
  readonly plaintextBytes: number;
  /** Whether a nonce's last byte marks the last chunk. If so, the chunk's index ends just before that byte. */
  readonly marksLast: boolean;
}

/** The key of one stream's chunks, in one direction. It knows where their runs can be converted. */
export class ChunkKey {
  readonly #state: KeptState;
  readonly #secrets = new Secrets();
  readonly #runKey: RunKey;
  readonly #family: number;
  readonly #webCrypto: { name: string; rawKey: Uint8Array<ArrayBuffer> } | undefined;

  /** Copies `key` and `nonce`. `nonce` is the nonce of chunk 0. */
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
      chunkBytes: scheme.plaintextBytes + (direction === 'open' ? aead.tagLength : 0),
      tagLength: aead.tagLength,
    };
    this.#family = aead.algorithm.family.index;
    const name = this.door.engine.module === undefined || backend.isNamed ? undefined : aead.webCryptoName;
    this.#webCrypto = name === undefined ? undefined : { name, rawKey: this.#secrets.copy(key) };
  }

  get door(): Door {
    return this.#state.door;
  }

  /** The key in the form that an executor's `run` takes. */
  get runKey(): RunKey {
    this.#secrets.check();
    return this.#runKey;
  }

  /** The rule for threads, as the table in docs/threads.md gives it. */
  executorFor(threadLimit: number, hasReader: boolean): Executor {
    const { addon, module } = this.door.engine;
    const { direction } = this.runKey;
    const webCrypto = this.#webCrypto;
    if (addon && threadLimit >= (hasReader ? THREADS_TO_SPARE : 1))
      return nativeExecutor(addon, this.door, threadLimit);
    if (module === undefined || threadLimit === 0) return INLINE;
    const compiled = { family: this.#family, module };
    if (webCrypto) return webCryptoExecutor(webCrypto.name, webCrypto.rawKey, direction, compiled, threadLimit);
    return HAS_WEB_WORKERS ? workerExecutor(compiled, threadLimit) : INLINE;
  }

  /** Converts a run on the calling thread. Returns how many chunks came before the first forgery. */
  convert(run: Run, output: Uint8Array): number {
    return convertRun(this.#state.door, this.runKey, run, output);
  }

  destroy(): void {
    this.#secrets.wipe();
    this.#state.destroy();
  }
}
