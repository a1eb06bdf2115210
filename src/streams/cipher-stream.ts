import { isStreamCipher } from '../ciphers/stream-cipher.js';
import type { StreamCipher } from '../ciphers/types.js';
import type { KeyBytes } from '../input/bytes.js';
import { describe, invalid } from '../input/describe.js';
import { asOptions } from '../input/options.js';
import { mapBytes, type StreamOptions } from './pipe.js';
import { TranscodingStream } from './transcoding-stream.js';

/** The raw keystream XOR. It does not authenticate, so it is for protocols that do so elsewhere. */
export class CipherStream extends TranscodingStream {
  constructor(cipher: StreamCipher, key: KeyBytes, nonce: KeyBytes, options?: StreamOptions) {
    super(asOptions(options, ['signal', 'onProgress']), () => {
      if (!isStreamCipher(cipher)) {
        throw invalid('cipher', 'a stream cipher such as chacha20', describe(cipher), 'An AEAD goes in SealStream.');
      }
      const keystream = cipher.create(key, nonce);
      return {
        run: (pipe) => mapBytes(pipe, (from, out) => keystream.update(from, { out })),
        destroy: keystream.destroy,
      };
    });
  }
}
