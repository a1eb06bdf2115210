import { asOptions } from '../../input/options.js';
import { convertAndDestroy } from '../../streams/chunks.js';
import type { Pipe, StreamOptions, Transcoder } from '../../streams/pipe.js';
import { TranscodingStream } from '../../streams/transcoding-stream.js';
import type { Task } from '../../turns.js';
import { withoutArmor } from './armor-reader.js';
import { HeaderReader } from './header-reader.js';
import { KEYRING_OPTIONS, Keyring, type KeyringOptions } from './keyring.js';
import { openingCodec } from './payload.js';

/** The options of `decrypt` and `DecryptStream`. They need `identities`, a `passphrase`, or both. */
export type DecryptOptions = KeyringOptions & StreamOptions;

export const DECRYPT_OPTIONS = /* @__PURE__ */ KEYRING_OPTIONS.concat('signal', 'onProgress');

function* decryptFile(outer: Pipe, keyring: Keyring, reader: HeaderReader): Task<void> {
  const pipe = yield* withoutArmor(outer);
  const key = yield* keyring.unlock(yield* reader.readFrom(pipe.input));
  yield* convertAndDestroy(pipe, openingCodec(key, reader.length));
}

export function decrypting(keyring: Keyring, reader = new HeaderReader()): Transcoder {
  return { run: (pipe) => decryptFile(pipe, keyring, reader), destroy: () => keyring.destroy() };
}

/** Reads an age file, binary or armored. Only authenticated bytes come out, and they are whole only if it ends well. */
export class DecryptStream extends TranscodingStream {
  constructor(options: DecryptOptions) {
    const checked = asOptions(options, DECRYPT_OPTIONS);
    super(checked, () => decrypting(new Keyring(checked)));
  }
}
