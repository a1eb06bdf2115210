import { isBlob } from '../../input/blob.js';
import { asBytes, type Bytes, isBytes } from '../../input/bytes.js';
import { describe, invalid } from '../../input/describe.js';
import { asOptions } from '../../input/options.js';
import { asUtf8 } from '../../input/text.js';
import { Secrets } from '../../secrets.js';
import { convertAll } from '../../streams/in-memory.js';
import { asPipeOptions } from '../../streams/pipe.js';
import { DECRYPT_OPTIONS, type DecryptOptions, decrypting } from './decrypting.js';
import { ENCRYPT_OPTIONS, Encryption, type EncryptOptions } from './encrypting.js';
import { HeaderReader } from './header-reader.js';
import { Keyring } from './keyring.js';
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

/** An age file in memory. A string is taken as UTF-8. Bytes are copied at once, so you may wipe yours straight away. */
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

/** Opens an age file, binary or armored: all of it, or nothing. */
export async function decrypt(data: Bytes | Blob | string, options: DecryptOptions): Promise<Uint8Array<ArrayBuffer>> {
  const checked = asOptions(options, DECRYPT_OPTIONS);
  const reader = new HeaderReader();
  // Armor is longer than what it holds, so this bounds that too.
  const mostBytes = (length: number): number => plaintextBytesIn(length - reader.length);
  const input = asData(data);
  const pipeOptions = asPipeOptions(checked);
  return convertAll(input, decrypting(new Keyring(checked), reader), mostBytes, pipeOptions);
}
