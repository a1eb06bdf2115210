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

export interface SecretstreamOptions extends StreamOptions {
  /** The plaintext bytes in each message but the last. The format does not store it, so both sides must agree. */
  chunkSize: number;
  /** Authenticated with every message, but neither encrypted nor stored. */
  aad?: Bytes | undefined;
}

const OPTIONS = ['chunkSize', 'aad', 'signal', 'onProgress'];

const asChunkSize = (value: unknown): number => asWholeNumber('chunkSize', value, 1, 2 ** 30);

const copyOfAad = (aad: unknown): Uint8Array => new Uint8Array(asAad(aad));

/** Writes libsodium's crypto_secretstream_xchacha20poly1305: its header, then messages, the last of them FINAL. */
export class EncryptStream extends TranscodingStream {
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

/** Reads that. Only authenticated bytes come out, and they are whole only if it ends well. */
export class DecryptStream extends TranscodingStream {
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
