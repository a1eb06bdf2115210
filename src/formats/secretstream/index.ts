/**
 * Reads and writes libsodium's `crypto_secretstream_xchacha20poly1305`, for data that is already stored that way. For
 * new data, prefer `snowmelt/age` or `SealStream`, which allow random access and can tell a wrong key from damage.
 *
 * @module
 */
export {
  createDecryptor,
  createEncryptor,
  type Decryptor,
  type Encryptor,
  type MessageTag,
  type PulledMessage,
  type PushOptions,
} from './messages.js';
export { DecryptStream, EncryptStream, type SecretstreamOptions } from './streams.js';
