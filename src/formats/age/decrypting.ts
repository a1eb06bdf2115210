import { asOptions } from '../../input/options.js';
import { convertAndDestroy } from '../../streams/chunks.js';
import type { Pipe, Transcoder } from '../../streams/pipe.js';
import { TranscodingStream } from '../../streams/transcoding-stream.js';
import type { Task } from '../../turns.js';
import { withoutArmor } from './armor-reader.js';
import { HeaderReader } from './header-reader.js';
import { KEYRING_OPTIONS, Keyring } from './keyring.js';
import type { DecryptOptions } from './keyring-options.js';
import { openingCodec } from './payload.js';

export const DECRYPT_OPTIONS = /* @__PURE__ */ KEYRING_OPTIONS.concat('signal', 'onProgress');

function* decryptFile(outer: Pipe, keyring: Keyring, reader: HeaderReader): Task<void> {
  const pipe = yield* withoutArmor(outer);
  const key = yield* keyring.unlock(yield* reader.readFrom(pipe.input));
  yield* convertAndDestroy(pipe, openingCodec(key, reader.length));
}

export function decrypting(keyring: Keyring, reader = new HeaderReader()): Transcoder {
  return { run: (pipe) => decryptFile(pipe, keyring, reader), destroy: () => keyring.destroy() };
}

/**
 * Decrypts an age file of any length, binary or armored. It is a `{ readable, writable }` pair for `pipeThrough`, and
 * for `transformFile` in Node.
 *
 * Only authenticated bytes come out, but **the output is complete only if the stream ends without an error**. age does
 * not prove who wrote a file: anyone who has your public key can make one.
 *
 * @throws The constructor throws `INVALID_ARGUMENT` for a bad key or option, `UNSUPPORTED` for a type of key that
 * snowmelt cannot use, and `LIMIT_EXCEEDED` for a key or key file that is too large. The stream fails with:
 * - `WRONG_KEY` if no identity or passphrase opens the file.
 * - `AUTH_FAILED` if the file was changed or damaged, or is cut inside a chunk.
 * - `TRUNCATED` if the file ends early, where that can be told from damage.
 * - `MALFORMED` if it is not a valid age file, or more bytes follow its end.
 * - `LIMIT_EXCEEDED` for a work factor above `maxWorkFactor`, or a header of over 4 MiB or 1,024 stanzas.
 * @example
 * ```js
 * import { readAll } from 'snowmelt';
 * import { DecryptStream, encrypt, generateIdentity } from 'snowmelt/age';
 *
 * const { identity, recipient } = generateIdentity();
 * const file = new Blob([await encrypt('hello', { recipients: recipient })]);
 *
 * const plaintext = file.stream().pipeThrough(new DecryptStream({ identities: identity }));
 * console.log(new TextDecoder().decode(await readAll(plaintext))); // hello
 * ```
 */
export class DecryptStream extends TranscodingStream {
  /** @param options `identities`, `passphrase` or both, and optionally `maxWorkFactor`, `signal` and `onProgress`. */
  constructor(options: DecryptOptions) {
    const checked = asOptions(options, DECRYPT_OPTIONS);
    super(checked, () => decrypting(new Keyring(checked)));
  }
}
