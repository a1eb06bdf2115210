import { currentBackend } from '../../engine/backends.js';
import { HEADER_BYTES, MessageChain } from '../../engine/operations/secretstream.js';
import { asAad, asSized, type Bytes, type KeyBytes } from '../../input/bytes.js';
import { asWholeNumber } from '../../input/numbers.js';
import { asOptions } from '../../input/options.js';
import { randomBytes } from '../../random.js';
import { Secrets } from '../../secrets.js';
import { headerThenChunks } from '../../streams/chunks.js';
import type { StreamOptions } from '../../streams/pipe.js';
import { TranscodingStream } from '../../streams/transcoding-stream.js';
import { truncated } from '../damage.js';
import { sealingCodec } from './codec.js';
import { openMessages } from './opening.js';

/** The options of secretstream's `EncryptStream` and `DecryptStream`. */
export interface SecretstreamOptions extends StreamOptions {
  /**
   * The number of plaintext bytes in each message but the last, from 1 to 2^30. **The format does not store it**, so it
   * has no default, and both sides must use the same value. A stream holds a whole message in memory, and converts it
   * in one step on the calling thread.
   */
  chunkSize: number;
  /**
   * Additional data that is authenticated with every message, but neither encrypted nor stored. Decrypting needs the
   * same bytes. The default is none.
   */
  aad?: Bytes | undefined;
}

const OPTIONS = ['chunkSize', 'aad', 'signal', 'onProgress'];

const asChunkSize = (value: unknown): number => asWholeNumber('chunkSize', value, 1, 2 ** 30);

const copyOfAad = (aad: unknown): Uint8Array => new Uint8Array(asAad(aad));

/**
 * Encrypts a stream to libsodium's `crypto_secretstream_xchacha20poly1305` format. It is a `{ readable, writable }`
 * pair for `pipeThrough`, and for `transformFile` in Node.
 *
 * The output is the 24-byte header, then messages of `chunkSize` plaintext bytes, each 17 bytes longer than its
 * plaintext. The last message has the tag `FINAL`. It may be shorter, and is empty only if the input is.
 *
 * @throws The constructor throws `INVALID_ARGUMENT` for a key that is not 32 bytes, a missing `chunkSize` or a bad
 * option. The stream fails with `INVALID_ARGUMENT` for a chunk that is not bytes.
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { transformFile } from 'snowmelt/node';
 * import { EncryptStream } from 'snowmelt/secretstream';
 *
 * const key = randomBytes(32);
 * await transformFile('report.pdf', 'report.enc', new EncryptStream(key, { chunkSize: 65536 }));
 * ```
 */
export class EncryptStream extends TranscodingStream {
  /**
   * @param key 32 secret random bytes. Each stream picks a random header, so one key can encrypt many streams.
   * @param options `chunkSize`, and optionally `aad`, `signal` and `onProgress`.
   */
  constructor(key: KeyBytes, options: SecretstreamOptions) {
    const checked = asOptions(options, OPTIONS);
    super(checked, () => {
      const chunkSize = asChunkSize(checked.chunkSize);
      const aad = copyOfAad(checked.aad);
      const header = randomBytes(HEADER_BYTES);
      const chain = new MessageChain(currentBackend(), asSized('key', key, [32]), header);
      return headerThenChunks(header, sealingCodec(chain, aad, chunkSize));
    });
  }
}

/**
 * Decrypts a stream in libsodium's `crypto_secretstream_xchacha20poly1305` format. It is a `{ readable, writable }`
 * pair for `pipeThrough`, and for `transformFile` in Node.
 *
 * Only authenticated bytes come out, but **the output is complete only if the stream ends without an error**.
 *
 * The `FINAL` message may be full, short or empty, and an empty one may follow a short ordinary message. `REKEY` tags
 * are followed. If the writer called `rekey()` by hand, or used messages of varying length, use `createDecryptor`
 * instead.
 *
 * @throws The constructor throws `INVALID_ARGUMENT` for a key that is not 32 bytes, a missing `chunkSize` or a bad
 * option. The stream fails with:
 * - `AUTH_FAILED` for a wrong key, `chunkSize` or `aad`, or for damaged data.
 * - `TRUNCATED` if the data ends without a `FINAL` message.
 * - `MALFORMED` for bytes after the `FINAL` message, or an authentic message with an unknown tag.
 * - `INVALID_ARGUMENT` for a chunk that is not bytes.
 * @example
 * ```js
 * import { randomBytes, readAll } from 'snowmelt';
 * import { DecryptStream, EncryptStream } from 'snowmelt/secretstream';
 *
 * const key = randomBytes(32);
 * const encrypted = new Blob(['hello']).stream().pipeThrough(new EncryptStream(key, { chunkSize: 65536 }));
 *
 * const plaintext = encrypted.pipeThrough(new DecryptStream(key, { chunkSize: 65536 }));
 * console.log(new TextDecoder().decode(await readAll(plaintext))); // hello
 * ```
 */
export class DecryptStream extends TranscodingStream {
  /**
   * @param key The 32-byte key that the stream was encrypted with.
   * @param options The `chunkSize` and any `aad` that the stream was encrypted with. Also `signal` and `onProgress`.
   */
  constructor(key: KeyBytes, options: SecretstreamOptions) {
    const checked = asOptions(options, OPTIONS);
    super(checked, () => {
      const chunkSize = asChunkSize(checked.chunkSize);
      const aad = copyOfAad(checked.aad);
      const backend = currentBackend();
      const secrets = new Secrets();
      const ownKey = secrets.copy(asSized('key', key, [32]));
      return {
        *run(pipe) {
          const header = yield* pipe.input.read(HEADER_BYTES);
          if (header.length < HEADER_BYTES) throw truncated(header.length, 'inside its header');
          secrets.check();
          const chain = new MessageChain(backend, ownKey, header);
          secrets.wipe();
          yield* openMessages(pipe, chain, aad, chunkSize);
        },
        destroy: () => secrets.wipe(),
      };
    });
  }
}
