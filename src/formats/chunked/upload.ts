import type { Aead } from '../../ciphers/types.js';
import { SHA512 } from '../../hashes/sha512.js';
import type { Bytes, KeyBytes } from '../../input/bytes.js';
import { asOptions } from '../../input/options.js';
import { Secrets } from '../../secrets.js';
import type { SeekableSource } from '../../seekable/source.js';
import { UPLOAD_PURPOSE } from '../../seekable/upload/fingerprints.js';
import { type ReadToken, readToken, type TokenKind } from '../../seekable/upload/token.js';
import { asUploadRequest, openUpload, type ResumableReader } from '../../seekable/upload/upload.js';
import type { ChunkCodec } from '../../streams/codec.js';
import { InputKey } from './format.js';
import { CHUNK_BYTES, HEADER_BYTES, sealedSize } from './sizes.js';
import type { SealStreamOptions } from './streams.js';

/** Its body is the stream's header. */
const TOKEN: TokenKind = { number: 1, maker: 'sealSeekable', minBodyBytes: HEADER_BYTES, maxBodyBytes: HEADER_BYTES };

interface Start {
  readonly header: Uint8Array;
  readonly codec: ChunkCodec;
  readonly earlier?: ReadToken;
}

async function upload(
  [aead, key, source, options]: unknown[],
  start: (inputKey: InputKey, secrets: Secrets) => Start,
): Promise<ResumableReader> {
  const checked = asOptions(options, ['context', 'signal', 'onProgress']);
  const request = asUploadRequest(source, checked);
  // For its refusal of a length that the format cannot hold.
  sealedSize(request.store.size);
  const [inputKey, secrets] = [new InputKey(aead, key, checked.context), new Secrets()];
  try {
    const { header, codec, earlier } = start(inputKey, secrets);
    const file = {
      backend: inputKey.backend,
      header,
      codec,
      lastIndex: Math.floor(request.store.size / CHUNK_BYTES),
      hash: SHA512,
      macKey: secrets.hold(inputKey.subkey(UPLOAD_PURPOSE, header)),
      tokenKind: TOKEN,
      tokenBody: header,
    };
    return await openUpload(request, file, earlier);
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
  return upload([aead, key, source, options], (inputKey) => inputKey.startSealing());
}

/** The same bytes again, in any process. It reads the whole source first, and refuses one that has changed. */
export function resumeSeal(
  aead: Aead,
  key: KeyBytes,
  source: Bytes | Blob | SeekableSource,
  token: Bytes,
  options?: SealStreamOptions,
): Promise<ResumableReader> {
  return upload([aead, key, source, options], (inputKey, secrets) => {
    const earlier = readToken(TOKEN, token, secrets);
    return { header: earlier.body, codec: inputKey.goOnFrom(earlier.body, 'seal'), earlier };
  });
}
