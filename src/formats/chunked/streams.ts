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

export interface SealStreamOptions extends StreamOptions, ContextOptions {}

const OPTIONS = ['context', 'signal', 'onProgress'];

/** Encrypts and authenticates a stream of any length. It picks its own nonces, so a key can serve many streams. */
export class SealStream extends TranscodingStream {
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

/** Opens what `SealStream` or `seal` wrote. Only authenticated bytes come out, and they are whole only if it ends well. */
export class OpenStream extends TranscodingStream {
  constructor(aead: Aead, key: KeyBytes, options?: SealStreamOptions) {
    const checked = asOptions(options, OPTIONS);
    super(checked, () => {
      const inputKey = new InputKey(aead, key, checked.context);
      return { run: (pipe) => openChunks(pipe, inputKey), destroy: () => inputKey.destroy() };
    });
  }
}
