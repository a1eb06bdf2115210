export type {
  Aead,
  KeyedAead,
  Keystream,
  SeekableKeystream,
  SeekableStreamCipher,
  StreamCipher,
} from './ciphers/types.js';
export { type BackendName, backend, backends, useBackend } from './engine/backends.js';
export { equalBytes } from './equal.js';
export { type ErrorCode, SnowmeltError } from './errors.js';
export type { Bytes } from './input/bytes.js';
export { randomBytes } from './random.js';
export { open, seal } from './streams/chunked/in-memory.js';
export { openedSize, sealedSize } from './streams/chunked/sizes.js';
export { OpenStream, SealStream } from './streams/chunked/streams.js';
export { CipherStream } from './streams/cipher-stream.js';
