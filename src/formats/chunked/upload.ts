import type { Aead } from '../../ciphers/types.js';
import { SHA512 } from '../../hashes/sha512.js';
import type { Bytes, KeyBytes } from '../../input/bytes.js';
import { asOptions } from '../../input/options.js';
import { Secrets } from '../../secrets.js';
import type { SeekableSource } from '../../seekable/source.js';
import { Store } from '../../seekable/store.js';
import { UPLOAD_PURPOSE } from '../../seekable/upload/fingerprints.js';
import { readToken, type TokenKind } from '../../seekable/upload/token.js';
import { openUpload, type ResumableReader } from '../../seekable/upload/upload.js';
import { asPipeOptions } from '../../streams/pipe.js';
import { InputKey } from './format.js';
import { HEADER_BYTES, sealedSize } from './sizes.js';
import type { SealStreamOptions } from './streams.js';

/** A token's body is the stream's header. */
const TOKEN: TokenKind = {
  hash: SHA512,
  number: 1,
  maker: 'sealSeekable',
  minBodyBytes: HEADER_BYTES,
  maxBodyBytes: HEADER_BYTES,
};

async function upload([aead, key, source, options]: unknown[], resumed?: { token: unknown }): Promise<ResumableReader> {
  const checked = asOptions(options, ['context', 'signal', 'onProgress']);
  const pipeOptions = asPipeOptions(checked);
  const store = new Store(source, 'plaintext');
  // Called only because it throws for a length that the format cannot hold.
  sealedSize(store.size);
  const inputKey = new InputKey(aead, key, checked.context);
  const secrets = new Secrets();
  try {
    const earlier = resumed && readToken(TOKEN, resumed.token, secrets);
    const { header, codec } = inputKey.start('seal', earlier?.body);
    const macKey = secrets.hold(inputKey.subkey(UPLOAD_PURPOSE, header));
    const file = { store, backend: inputKey.backend, header, codec, macKey, tokenKind: TOKEN, tokenBody: header };
    return await openUpload(file, pipeOptions, earlier);
  } finally {
    secrets.wipe();
    inputKey.destroy();
  }
}

/**
 * Encrypts a source in the format of `SealStream`, so that its byte ranges can be read in any order and more than once,
 * for an upload in parts. It reads the whole source once before it resolves, to take fingerprints of the content.
 *
 * Store the reader's `token` before you send any part: `resumeSeal` needs it to continue after an interruption. The
 * token has 130 bytes and is not secret, so the server may keep it. Opening the data does not need it.
 *
 * @param aead `chacha20Poly1305`, `aesGcm`, `aegis128L`, `aegis256` or `snowVGcm`. The data does not record which one.
 * @param key 32 random bytes, or 16 for `aegis128L`. `aesGcm` takes 16 or 32. Never a passphrase: derive a key from one
 * with `argon2id`.
 * @param source The plaintext: bytes, a `Blob`, or a source such as `fileSource` gives. It is not copied, so keep it
 * unchanged until the upload has ended. A read of a part that has changed fails with `SOURCE_FAILED`.
 * @param options `context` binds the data to a purpose or a name. `signal` and `onProgress` cover only this call, and
 * not later reads.
 * @returns A reader of the encrypted data. A read encrypts every 256 KiB segment that it touches in full, so use parts
 * of several MiB. Call `destroy()` to wipe the keys.
 * @throws `INVALID_ARGUMENT` for a bad AEAD, key, source or option. `SOURCE_FAILED` if the source cannot be read.
 * `LIMIT_EXCEEDED` for a source of 4 PiB or more.
 * @example
 * ```js
 * import { randomBytes, sealSeekable } from 'snowmelt';
 * import { chacha20Poly1305 } from 'snowmelt/chacha';
 *
 * const key = randomBytes(32);
 * const reader = await sealSeekable(chacha20Poly1305, key, new Blob([new Uint8Array(12_000_000)]));
 *
 * const partBytes = 8 * 2 ** 20;
 * for (let offset = 0; offset < reader.size; offset += partBytes) {
 *   const body = await reader.read(offset, partBytes);
 *   await fetch(`https://example.com/upload?offset=${offset}`, { method: 'PUT', body });
 * }
 * reader.destroy();
 * ```
 */
export function sealSeekable(
  aead: Aead,
  key: KeyBytes,
  source: Bytes | Blob | SeekableSource,
  options?: SealStreamOptions,
): Promise<ResumableReader> {
  return upload([aead, key, source, options]);
}

/**
 * Continues an upload that `sealSeekable` began, in this process or another. The new reader gives exactly the same
 * encrypted bytes. It reads the whole source once before it resolves, and refuses a source whose content has changed.
 *
 * @param aead The AEAD that the upload began with.
 * @param key The key that the upload began with.
 * @param source The plaintext: bytes, a `Blob`, or a source such as `fileSource` gives. It is not copied, so keep it
 * unchanged until the upload has ended. A read of a part that has changed fails with `SOURCE_FAILED`.
 * @param token The `token` of the earlier reader.
 * @param options `context` must be the one that the upload began with. `signal` and `onProgress` cover only this call,
 * and not later reads.
 * @returns A reader of the encrypted data. Call its `destroy()` to wipe the keys.
 * @throws
 * - `WRONG_KEY` for another key, context or AEAD, or a token whose copy of the header is damaged.
 * - `SOURCE_FAILED` if the source has another size or content than before, or cannot be read.
 * - `INVALID_ARGUMENT` for a missing or empty token, or another bad argument. A missing token never starts a new file.
 * - `UNSUPPORTED` for a token of an unknown version.
 * - `MALFORMED` for a token that is too short, or comes from `encryptSeekable`.
 * - `LIMIT_EXCEEDED` for a token that is too long.
 * - `AUTH_FAILED` for any other change to the token.
 * @example
 * ```js
 * import { open, randomBytes, resumeSeal, sealSeekable } from 'snowmelt';
 * import { chacha20Poly1305 } from 'snowmelt/chacha';
 *
 * const key = randomBytes(32);
 * const source = new Blob(['sent in two parts']);
 * const reader = await sealSeekable(chacha20Poly1305, key, source);
 * const firstPart = await reader.read(0, 60);
 * reader.destroy();
 *
 * const resumed = await resumeSeal(chacha20Poly1305, key, source, reader.token);
 * const sealed = Uint8Array.of(...firstPart, ...(await resumed.read(60, resumed.size)));
 * resumed.destroy();
 * console.log(new TextDecoder().decode(open(chacha20Poly1305, key, sealed))); // sent in two parts
 * ```
 */
export function resumeSeal(
  aead: Aead,
  key: KeyBytes,
  source: Bytes | Blob | SeekableSource,
  token: Bytes,
  options?: SealStreamOptions,
): Promise<ResumableReader> {
  return upload([aead, key, source, options], { token });
}
