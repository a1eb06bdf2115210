export type {
  Aead,
  KeyedAead,
  Keystream,
  SeekableKeystream,
  SeekableStreamCipher,
  StreamCipher,
} from './ciphers/types.js';
export { type BackendName, backend, backends, useBackend } from './engine/backends.js';
export { threads, useThreads } from './engine/threads/count.js';
export { equalBytes } from './equal.js';
export { type ErrorCode, SnowmeltError } from './errors.js';
export type { Bytes } from './input/bytes.js';
export { randomBytes } from './random.js';
export { open, seal } from './streams/chunked/in-memory.js';
export { openSeekable } from './streams/chunked/seekable.js';
export { openedSize, sealedSize } from './streams/chunked/sizes.js';
export { OpenStream, SealStream } from './streams/chunked/streams.js';
export { CipherStream } from './streams/cipher-stream.js';
export { httpSource } from './streams/seekable/http-source.js';
export type { SeekableReader } from './streams/seekable/reader.js';
export type { SeekableSource } from './streams/seekable/source.js';
