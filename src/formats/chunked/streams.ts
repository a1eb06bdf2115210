import type { Aead } from '../../ciphers/types.js';
import type { KeyBytes } from '../../input/bytes.js';
import { asOptions } from '../../input/options.js';
import { convertChunks, headerThenChunks } from '../../streams/chunks.js';
import type { StreamOptions } from '../../streams/pipe.js';
import { TranscodingStream } from '../../streams/transcoding-stream.js';
import { InputKey } from './format.js';
import type { ContextOptions } from './in-memory.js';
import { HEADER_BYTES } from './sizes.js';

export interface SealStreamOptions extends StreamOptions, ContextOptions {}

const OPTIONS = ['context', 'signal', 'onProgress'];

/** Encrypts and authenticates a stream of any length. It picks its own nonces, so a key can serve many streams. */
export class SealStream extends TranscodingStream {
  constructor(aead: Aead, key: KeyBytes, options?: SealStreamOptions) {
    const checked = asOptions(options, OPTIONS);
    super(checked, () => {
      const inputKey = new InputKey(aead, key, checked.context);
      try {
        const { header, codec } = inputKey.startSealing();
        return headerThenChunks(header, codec);
      } finally {
        inputKey.destroy();
      }
    });
  }
}

/** Opens what `SealStream` or `seal` wrote. Only authenticated bytes come out, and they are whole only if it ends well. */
export class OpenStream extends TranscodingStream {
  constructor(aead: Aead, key: KeyBytes, options?: SealStreamOptions) {
    const checked = asOptions(options, OPTIONS);
    super(checked, () => {
      const inputKey = new InputKey(aead, key, checked.context);
      return {
        *run(pipe) {
          const codec = inputKey.startOpening(yield* pipe.input.read(HEADER_BYTES));
          inputKey.destroy();
          try {
            yield* convertChunks(pipe, codec);
          } finally {
            codec.destroy();
          }
        },
        destroy: () => inputKey.destroy(),
      };
    });
  }
}
