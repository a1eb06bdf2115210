import { type Backend, currentBackend } from '../../engine/backends.js';
import { SHA256 } from '../../hashes/sha256.js';
import type { Bytes } from '../../input/bytes.js';
import { joinBytes } from '../../input/join.js';
import { asOptions } from '../../input/options.js';
import { randomBytes } from '../../random.js';
import { Secrets } from '../../secrets.js';
import type { SeekableSource } from '../../seekable/source.js';
import { Store } from '../../seekable/store.js';
import { UPLOAD_PURPOSE } from '../../seekable/upload/fingerprints.js';
import { readToken, type TokenKind } from '../../seekable/upload/token.js';
import { openUpload, type ResumableReader, type UploadFile } from '../../seekable/upload/upload.js';
import { asPipeOptions, type StreamOptions } from '../../streams/pipe.js';
import { runTask } from '../../turns.js';
import { MAX_HEADER_BYTES, NONCE_BYTES } from './header.js';
import { payloadKey, sealingCodec } from './payload.js';
import { RECIPIENT_OPTIONS, RecipientSet, type ToRecipients, type WithPassphrase } from './recipient-set.js';
import { deriveKey, FILE_KEY_BYTES } from './stanzas/wrapping.js';

/**
 * The options of `encryptSeekable`. They must have either `recipients` or `passphrase`, and not both. `signal` and
 * `onProgress` cover only the first pass over the source, and not later reads.
 */
export type EncryptSeekableOptions = (ToRecipients | WithPassphrase) & StreamOptions;

/** A token's body is the file key, then the file's header and nonce. */
const TOKEN: TokenKind = {
  hash: SHA256,
  number: 2,
  maker: 'encryptSeekable',
  minBodyBytes: FILE_KEY_BYTES + NONCE_BYTES,
  maxBodyBytes: FILE_KEY_BYTES + MAX_HEADER_BYTES + NONCE_BYTES,
};

function fileOf(backend: Backend, tokenBody: Uint8Array, store: Store, secrets: Secrets): UploadFile {
  const fileKey = tokenBody.subarray(0, FILE_KEY_BYTES);
  const nonce = tokenBody.subarray(-NONCE_BYTES);
  return {
    store,
    backend,
    header: tokenBody.subarray(FILE_KEY_BYTES),
    macKey: secrets.hold(deriveKey(backend, fileKey, nonce, UPLOAD_PURPOSE)),
    codec: sealingCodec(payloadKey(backend, 'seal', fileKey, nonce)),
    tokenKind: TOKEN,
    tokenBody,
  };
}

/**
 * Encrypts a source to a binary age file whose byte ranges can be read in any order and more than once, for an upload
 * in parts. It reads the whole source once before it resolves, to take fingerprints of the content. The result is an
 * ordinary age file.
 *
 * Store the reader's `token` before you send any part: `resumeEncrypt` needs it to continue after an interruption.
 * **The token is as secret as the plaintext**, because it holds the file key. Keep it on the device that has the
 * plaintext, and delete it when the upload ends.
 *
 * @param source The plaintext: bytes, a `Blob`, or a source such as `fileSource` gives. It is not copied, so keep it
 * unchanged until the upload has ended. A read of a part that has changed fails with `SOURCE_FAILED`.
 * @param options Either `recipients`, or `passphrase` with an optional `workFactor`. `signal` and `onProgress` cover
 * only this call, and not later reads.
 * @returns A reader of the encrypted file. A read encrypts every 256 KiB segment that it touches in full, so use parts
 * of several MiB. Call `destroy()` to wipe the keys.
 * @throws
 * - `INVALID_ARGUMENT` for a bad source, key or option, or recipients that cannot share a file.
 * - `UNSUPPORTED` for a type of key that snowmelt cannot use.
 * - `LIMIT_EXCEEDED` for a work factor above 22 or beyond the machine's memory, or a header of over 4 MiB or 1,024
 *   stanzas. Also for a key file or a source that is too large.
 * - `SOURCE_FAILED` if the source cannot be read.
 * @example
 * ```js
 * import { encryptSeekable, generateIdentity } from 'snowmelt/age';
 *
 * const { recipient } = generateIdentity();
 * const reader = await encryptSeekable(new Blob([new Uint8Array(12_000_000)]), { recipients: recipient });
 *
 * const partBytes = 8 * 2 ** 20;
 * for (let offset = 0; offset < reader.size; offset += partBytes) {
 *   const body = await reader.read(offset, partBytes);
 *   await fetch(`https://example.com/upload.age?offset=${offset}`, { method: 'PUT', body });
 * }
 * reader.destroy();
 * ```
 */
export async function encryptSeekable(
  source: Bytes | Blob | SeekableSource,
  options: EncryptSeekableOptions,
): Promise<ResumableReader> {
  const checked = asOptions(options, [...RECIPIENT_OPTIONS, 'signal', 'onProgress']);
  const pipeOptions = asPipeOptions(checked);
  const store = new Store(source, 'plaintext');
  const recipients = new RecipientSet(checked);
  const secrets = new Secrets();
  try {
    const fileKey = secrets.hold(randomBytes(FILE_KEY_BYTES));
    const header = await runTask(recipients.header(fileKey), pipeOptions.signal);
    const tokenBody = secrets.hold(joinBytes([fileKey, header, randomBytes(NONCE_BYTES)]));
    return await openUpload(fileOf(recipients.backend, tokenBody, store, secrets), pipeOptions);
  } finally {
    secrets.wipe();
    recipients.destroy();
  }
}

/**
 * Continues an upload that `encryptSeekable` began, in this process or another. The new reader gives exactly the same
 * encrypted bytes, for the same recipients, and needs no key or passphrase. It reads the whole source once before it
 * resolves, and refuses a source whose content has changed.
 *
 * @param source The plaintext: bytes, a `Blob`, or a source such as `fileSource` gives. It is not copied, so keep it
 * unchanged until the upload has ended. A read of a part that has changed fails with `SOURCE_FAILED`.
 * @param token The `token` of the earlier reader. It holds the file key, so keep it as secret as the plaintext.
 * @param options `signal` and `onProgress`, which cover only this call, and not later reads.
 * @returns A reader of the encrypted file. Call its `destroy()` to wipe the keys.
 * @throws
 * - `SOURCE_FAILED` if the source has another size or content than before, or cannot be read.
 * - `INVALID_ARGUMENT` for a missing or empty token, or another bad argument. A missing token never starts a new file.
 * - `UNSUPPORTED` for a token of an unknown version.
 * - `MALFORMED` for a token that is too short, or comes from `sealSeekable`.
 * - `LIMIT_EXCEEDED` for a token that is too long.
 * - `AUTH_FAILED` for any other change to the token.
 * @example
 * ```js
 * import { decrypt, encryptSeekable, generateIdentity, resumeEncrypt } from 'snowmelt/age';
 *
 * const { identity, recipient } = generateIdentity();
 * const source = new Blob(['sent in two parts']);
 * const reader = await encryptSeekable(source, { recipients: recipient });
 * const firstPart = await reader.read(0, 190);
 * reader.destroy();
 *
 * const resumed = await resumeEncrypt(source, reader.token);
 * const file = new Blob([firstPart, await resumed.read(190, resumed.size)]);
 * resumed.destroy();
 * console.log(new TextDecoder().decode(await decrypt(file, { identities: identity }))); // sent in two parts
 * ```
 */
export async function resumeEncrypt(
  source: Bytes | Blob | SeekableSource,
  token: Bytes,
  options?: StreamOptions,
): Promise<ResumableReader> {
  const pipeOptions = asPipeOptions(asOptions(options, ['signal', 'onProgress']));
  const store = new Store(source, 'plaintext');
  const secrets = new Secrets();
  try {
    const earlier = readToken(TOKEN, token, secrets);
    return await openUpload(fileOf(currentBackend(), earlier.body, store, secrets), pipeOptions, earlier);
  } finally {
    secrets.wipe();
  }
}
