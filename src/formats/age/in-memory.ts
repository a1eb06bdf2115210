import { isBlob } from '../../input/blob.js';
import { asBytes, type Bytes, isBytes } from '../../input/bytes.js';
import { describe, invalid } from '../../input/describe.js';
import { asOptions } from '../../input/options.js';
import { asUtf8 } from '../../input/text.js';
import { Secrets } from '../../secrets.js';
import { convertAll } from '../../streams/in-memory.js';
import { asPipeOptions } from '../../streams/pipe.js';
import { DECRYPT_OPTIONS, decrypting } from './decrypting.js';
import { ENCRYPT_OPTIONS, Encryption, type EncryptOptions } from './encrypting.js';
import { HeaderReader } from './header-reader.js';
import { Keyring } from './keyring.js';
import type { DecryptOptions } from './keyring-options.js';
import { plaintextBytesIn } from './payload.js';

function asData(data: unknown): Uint8Array | Blob {
  if (typeof data === 'string') return asUtf8('data', data);
  if (isBlob(data)) return data;
  if (isBytes(data)) return asBytes('data', data);
  throw invalid(
    'data',
    'bytes, a Blob or a string',
    describe(data),
    'A stream goes through EncryptStream or DecryptStream.',
  );
}

/**
 * Encrypts data to an age file in memory, for public keys or with a passphrase. The file does not hide the data's
 * length or the number of recipients.
 *
 * It needs memory for a copy of the input and for the result. For large data, pass a `Blob` or use `EncryptStream`.
 *
 * @param data Bytes, a `Blob`, or a string, which is encoded as UTF-8. Bytes are copied before the call returns, so you
 * may wipe yours straight away.
 * @param options Either `recipients`, or `passphrase` with an optional `workFactor`. Also `armor`, `signal` and
 * `onProgress`.
 * @returns The file's bytes. With `armor` they are ASCII, and only then is it safe to turn them into a string.
 * @throws
 * - `INVALID_ARGUMENT` for bad data, keys or options, or recipients that cannot share a file.
 * - `UNSUPPORTED` for a type of key that snowmelt cannot use.
 * - `LIMIT_EXCEEDED` for a work factor above 22 or beyond the machine's memory, or a header of over 4 MiB or 1,024
 *   stanzas. Also for a key file or a result that is too large.
 * - `SOURCE_FAILED` if a `Blob` cannot be read.
 * @example
 * ```js
 * import { encrypt, generateIdentity } from 'snowmelt/age';
 *
 * const { recipient } = generateIdentity();
 * const file = await encrypt('hello', { recipients: recipient, armor: true });
 * console.log(new TextDecoder().decode(file).split('\n')[0]); // -----BEGIN AGE ENCRYPTED FILE-----
 * ```
 */
export async function encrypt(data: Bytes | Blob | string, options: EncryptOptions): Promise<Uint8Array<ArrayBuffer>> {
  const checked = asOptions(options, ENCRYPT_OPTIONS);
  const secrets = new Secrets();
  try {
    const input = asData(data);
    if (typeof data === 'string') secrets.hold(input as Uint8Array);
    const pipeOptions = asPipeOptions(checked);
    const encryption = new Encryption(checked);
    return await convertAll(input, encryption, (length) => encryption.sizeFor(length), pipeOptions);
  } finally {
    secrets.wipe();
  }
}

/**
 * Decrypts an age file in memory, binary or armored. It returns the whole plaintext or throws, and never returns a
 * part. age does not prove who wrote a file: anyone who has your public key can make one.
 *
 * It needs memory for a copy of the input and for the result, and for armor it copies the result once more. For large
 * data, pass a `Blob` or use `DecryptStream`.
 *
 * @param data The file, as bytes or a `Blob`. Only an armored file can be a string. Bytes are copied before the call
 * returns, so you may reuse yours straight away.
 * @param options `identities`, `passphrase` or both, and optionally `maxWorkFactor`, `signal` and `onProgress`.
 * @throws
 * - `WRONG_KEY` if no identity or passphrase opens the file.
 * - `AUTH_FAILED` if the file was changed or damaged, or is cut inside a chunk.
 * - `TRUNCATED` if the file ends early, where that can be told from damage.
 * - `MALFORMED` if it is not a valid age file, or more bytes follow its end.
 * - `LIMIT_EXCEEDED` for a work factor above `maxWorkFactor`, or a header of over 4 MiB or 1,024 stanzas. Also for a
 *   key file or a result that is too large.
 * - `INVALID_ARGUMENT` for bad data, keys or options.
 * - `UNSUPPORTED` if snowmelt can use none of the identities.
 * - `SOURCE_FAILED` if a `Blob` cannot be read.
 * @example
 * ```js
 * import { decrypt, encrypt, generateIdentity } from 'snowmelt/age';
 *
 * const { identity, recipient } = generateIdentity();
 * const file = await encrypt('hello', { recipients: recipient });
 *
 * const plaintext = await decrypt(file, { identities: identity });
 * console.log(new TextDecoder().decode(plaintext)); // hello
 * ```
 */
export async function decrypt(data: Bytes | Blob | string, options: DecryptOptions): Promise<Uint8Array<ArrayBuffer>> {
  const checked = asOptions(options, DECRYPT_OPTIONS);
  const reader = new HeaderReader();
  // An upper bound on the plaintext length. It holds for armor too, which is longer than the bytes that it encodes.
  const mostBytes = (length: number): number => plaintextBytesIn(length - reader.length);
  const input = asData(data);
  const pipeOptions = asPipeOptions(checked);
  return convertAll(input, decrypting(new Keyring(checked), reader), mostBytes, pipeOptions);
}
