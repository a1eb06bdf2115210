/**
 * Encrypting streams, seekable readers and uploads, and the helpers, errors and types that all of snowmelt shares. The
 * ciphers have their own import paths, such as `snowmelt/chacha` and `snowmelt/aes`.
 *
 * @module
 */

export { type RandomNonceCipher, type RandomNonceSecretbox, withRandomNonce } from './ciphers/random-nonce.js';
export type { Secretbox } from './ciphers/secretbox-type.js';
export type {
  AadOptions,
  Aead,
  AeadOptions,
  KeyedAead,
  Keystream,
  OutputOptions,
  Packet,
  PositionOptions,
  SeekableKeystream,
  SeekableStreamCipher,
  StreamCipher,
} from './ciphers/types.js';
export type { Destroyable } from './destroyable.js';
export { type BackendName, backend, backends, useBackend } from './engine/backends.js';
export { threads, useThreads } from './engine/threads/count.js';
export { equalBytes } from './equal.js';
export { type ErrorCode, type ErrorReason, SnowmeltError, type SnowmeltErrorOptions } from './errors.js';
export { type ContextOptions, open, seal } from './formats/chunked/in-memory.js';
export { type OpenSeekableOptions, openSeekable } from './formats/chunked/seekable.js';
export { openedSize, sealedSize } from './formats/chunked/sizes.js';
export { OpenStream, SealStream, type SealStreamOptions } from './formats/chunked/streams.js';
export { resumeSeal, sealSeekable } from './formats/chunked/upload.js';
export type { HashState } from './hashes/state.js';
export type { Bytes, KeyBytes } from './input/bytes.js';
export type { SignalOptions } from './input/signal.js';
export { randomBytes } from './random.js';
export type { HttpSourceOptions } from './seekable/http/client.js';
export type { HttpLocation } from './seekable/http/link.js';
export { type RangeResponseOptions, rangeResponse } from './seekable/http/range-response.js';
export { type HttpSource, httpSource } from './seekable/http/source.js';
export type { SeekableReader } from './seekable/reader.js';
export type { SeekableSource, SourceStreamOptions } from './seekable/source.js';
export type { ResumableReader } from './seekable/upload/upload.js';
export { CipherStream } from './streams/cipher-stream.js';
export { type ReadBlobOptions, readAll, readBlob } from './streams/collect.js';
export type { StreamOptions } from './streams/pipe.js';
