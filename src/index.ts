export { type RandomNonceCipher, withRandomNonce } from './ciphers/random-nonce.js';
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
export { type ErrorCode, SnowmeltError, type SnowmeltErrorOptions } from './errors.js';
export type { HashState } from './hashes/state.js';
export type { Bytes, KeyBytes } from './input/bytes.js';
export type { SignalOptions } from './input/signal.js';
export { randomBytes } from './random.js';
export { type ContextOptions, open, seal } from './streams/chunked/in-memory.js';
export { type OpenSeekableOptions, openSeekable } from './streams/chunked/seekable.js';
export { openedSize, sealedSize } from './streams/chunked/sizes.js';
export { OpenStream, SealStream, type SealStreamOptions } from './streams/chunked/streams.js';
export { resumeSeal, sealSeekable } from './streams/chunked/upload.js';
export { CipherStream } from './streams/cipher-stream.js';
export { type ReadBlobOptions, readAll, readBlob } from './streams/collect.js';
export type { HttpSourceOptions } from './streams/http/client.js';
export type { HttpLocation } from './streams/http/link.js';
export { type RangeResponseOptions, rangeResponse } from './streams/http/range-response.js';
export { httpSource } from './streams/http/source.js';
export type { StreamOptions } from './streams/options.js';
export type { SeekableReader } from './streams/seekable/reader.js';
export type { SeekableSource } from './streams/seekable/source.js';
export type { ResumableReader } from './streams/upload/upload.js';
