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

/** Its body is the stream's header. */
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
  // For its refusal of a length that the format cannot hold.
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

/** What `SealStream` would write, to be read in parts and in any order. It reads the whole source first. */
export function sealSeekable(
  aead: Aead,
  key: KeyBytes,
  source: Bytes | Blob | SeekableSource,
  options?: SealStreamOptions,
): Promise<ResumableReader> {
  return upload([aead, key, source, options]);
}

/** The same bytes again, in any process. It reads the whole source first, and refuses one that has changed. */
export function resumeSeal(
  aead: Aead,
  key: KeyBytes,
  source: Bytes | Blob | SeekableSource,
  token: Bytes,
  options?: SealStreamOptions,
): Promise<ResumableReader> {
  return upload([aead, key, source, options], { token });
}
