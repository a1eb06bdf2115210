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
