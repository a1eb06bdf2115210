import { isStreamCipher } from '../ciphers/stream-cipher.js';
import type { StreamCipher } from '../ciphers/types.js';
import type { KeyBytes } from '../input/bytes.js';
import { describe, invalid } from '../input/describe.js';
import { asOptions } from '../input/options.js';
import { mapBytes, type StreamOptions } from './pipe.js';
import { TranscodingStream } from './transcoding-stream.js';

/**
 * Encrypts or decrypts a stream with a bare stream cipher such as `chacha20`, by XORing the data with its keystream. It
 * is a `{ readable, writable }` pair for `pipeThrough`. The output is as long as the input.
 *
 * **It does not authenticate**: anyone can flip bits of the plaintext without being noticed. Use it only in a protocol
 * that authenticates elsewhere, and use `SealStream` otherwise. **Never encrypt twice with the same key and nonce**,
 * because that reveals plaintext.
 *
 * @throws `INVALID_ARGUMENT` from the constructor for a cipher that is not one of snowmelt's stream ciphers, a key or
 * nonce of the wrong type or length, or a bad option. `UNSUPPORTED` if the runtime has no Web Streams or no backend can
 * run. The stream itself fails with `INVALID_ARGUMENT` for a chunk that is not bytes, and with `LIMIT_EXCEEDED` at the
 * end of the keystream.
 * @example
 * ```js
 * import { CipherStream, randomBytes, readBlob } from 'snowmelt';
 * import { chacha20 } from 'snowmelt/chacha';
 *
 * const [key, nonce] = [randomBytes(32), randomBytes(12)];
 * const encrypted = new Blob(['hello']).stream().pipeThrough(new CipherStream(chacha20, key, nonce));
 * const decrypted = await readBlob(encrypted.pipeThrough(new CipherStream(chacha20, key, nonce)));
 * console.log(await decrypted.text()); // hello
 * ```
 */
export class CipherStream extends TranscodingStream {
  /**
   * Creates a stream that XORs its input with the cipher's keystream, from the start of that keystream. The stream does
   * not authenticate. It copies the key and nonce at once, and wipes its copy when it ends, fails or is cancelled.
   *
   * @param cipher One of snowmelt's stream ciphers, such as `chacha20`. An AEAD is refused.
   * @param key A key whose length in bytes is one of `cipher.keyLengths`.
   * @param nonce `cipher.nonceLength` bytes. **Never encrypt twice with the same key and nonce.**
   * @param options A `signal` that cancels the stream, and an `onProgress` callback.
   * @throws `INVALID_ARGUMENT` for a bad cipher, key, nonce or option. `UNSUPPORTED` if the runtime has no Web Streams
   * or no backend can run.
   */
  constructor(cipher: StreamCipher, key: KeyBytes, nonce: KeyBytes, options?: StreamOptions) {
    super(asOptions(options, ['signal', 'onProgress']), () => {
      if (!isStreamCipher(cipher)) {
        throw invalid('cipher', 'a stream cipher such as chacha20', describe(cipher), 'For an AEAD, use SealStream.');
      }
      const keystream = cipher.create(key, nonce);
      return {
        run: (pipe) => mapBytes(pipe, (from, out) => keystream.update(from, { out })),
        destroy: keystream.destroy,
      };
    });
  }
}
