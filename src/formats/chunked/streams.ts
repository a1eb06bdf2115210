import type { Aead } from '../../ciphers/types.js';
import type { KeyBytes } from '../../input/bytes.js';
import { asOptions } from '../../input/options.js';
import { convertAndDestroy, headerThenChunks } from '../../streams/chunks.js';
import type { Pipe, StreamOptions } from '../../streams/pipe.js';
import { TranscodingStream } from '../../streams/transcoding-stream.js';
import type { Task } from '../../turns.js';
import { InputKey } from './format.js';
import type { ContextOptions } from './in-memory.js';
import { HEADER_BYTES } from './sizes.js';

/** The options of `SealStream`, `OpenStream`, `sealSeekable` and `resumeSeal`. */
export interface SealStreamOptions extends StreamOptions, ContextOptions {}

const OPTIONS = ['context', 'signal', 'onProgress'];

/**
 * Encrypts and authenticates a stream with a secret key. It is a `{ readable, writable }` pair for `pipeThrough`, and
 * for `transformFile` in Node. It picks its own nonces, so one key can encrypt many streams.
 *
 * The format is C2SP chunked encryption, which `OpenStream`, `open` and `openSeekable` read. It does not hide the
 * data's length. Each stream picks a new random salt, so a second stream cannot continue an interrupted upload. Use
 * `sealSeekable` for that.
 *
 * @throws The constructor throws `INVALID_ARGUMENT` for an AEAD that this format does not take, a key of the wrong
 * length or a bad option. The stream fails with `INVALID_ARGUMENT` for a chunk that is not bytes, and with
 * `LIMIT_EXCEEDED` at 4 PiB.
 * @example
 * ```js
 * import { randomBytes, SealStream } from 'snowmelt';
 * import { chacha20Poly1305 } from 'snowmelt/chacha';
 * import { transformFile } from 'snowmelt/node';
 *
 * const key = randomBytes(32);
 * await transformFile('report.pdf', 'report.sealed', new SealStream(chacha20Poly1305, key));
 * ```
 */
export class SealStream extends TranscodingStream {
  /**
   * @param aead `chacha20Poly1305`, `aesGcm`, `aegis128L`, `aegis256` or `snowVGcm`. The data does not record which
   * one.
   * @param key 32 random bytes, or 16 for `aegis128L`. `aesGcm` takes 16 or 32. Never a passphrase: derive a key from
   * one with `argon2id`.
   * @param options `context` binds the data to a purpose or a name. Also `signal` and `onProgress`.
   */
  constructor(aead: Aead, key: KeyBytes, options?: SealStreamOptions) {
    const checked = asOptions(options, OPTIONS);
    super(checked, () => {
      const inputKey = new InputKey(aead, key, checked.context);
      try {
        const { header, codec } = inputKey.start('seal');
        return headerThenChunks(header, codec);
      } finally {
        inputKey.destroy();
      }
    });
  }
}

function* openChunks(pipe: Pipe, inputKey: InputKey): Task<void> {
  const { codec } = inputKey.start('open', yield* pipe.input.read(HEADER_BYTES));
  inputKey.destroy();
  yield* convertAndDestroy(pipe, codec);
}

/**
 * Decrypts what `SealStream` or `seal` wrote. It is a `{ readable, writable }` pair for `pipeThrough`, and for
 * `transformFile` in Node.
 *
 * Only authenticated bytes come out, but **the output is complete only if the stream ends without an error**.
 *
 * @throws The constructor throws `INVALID_ARGUMENT` for an AEAD that this format does not take, a key of the wrong
 * length or a bad option. The stream fails with:
 * - `WRONG_KEY` for another key, context or AEAD, a damaged header, or data in another format.
 * - `AUTH_FAILED` if chunks were changed, moved, dropped or added, or the data is cut inside a chunk.
 * - `TRUNCATED` if the data is empty, or is cut in its header, at a chunk boundary or within 15 bytes after one.
 * - `LIMIT_EXCEEDED` at 4 PiB, and `INVALID_ARGUMENT` for a chunk that is not bytes.
 * @example
 * ```js
 * import { OpenStream, randomBytes, readAll, SealStream } from 'snowmelt';
 * import { chacha20Poly1305 } from 'snowmelt/chacha';
 *
 * const key = randomBytes(32);
 * const sealed = new Blob(['hello']).stream().pipeThrough(new SealStream(chacha20Poly1305, key));
 *
 * const plaintext = sealed.pipeThrough(new OpenStream(chacha20Poly1305, key));
 * console.log(new TextDecoder().decode(await readAll(plaintext))); // hello
 * ```
 */
export class OpenStream extends TranscodingStream {
  /**
   * @param aead The AEAD that the data was sealed with.
   * @param key The key that the data was sealed with.
   * @param options `context` must be the one that the data was sealed with. Also `signal` and `onProgress`.
   */
  constructor(aead: Aead, key: KeyBytes, options?: SealStreamOptions) {
    const checked = asOptions(options, OPTIONS);
    super(checked, () => {
      const inputKey = new InputKey(aead, key, checked.context);
      return { run: (pipe) => openChunks(pipe, inputKey), destroy: () => inputKey.destroy() };
    });
  }
}
