export { type DecryptOptions, DecryptStream } from './decrypting.js';
export { type EncryptOptions, EncryptStream, encryptedSize } from './encrypting.js';
export { decrypt, encrypt } from './in-memory.js';
export type { Keys } from './key-text.js';
export { type GeneratedIdentity, generateIdentity, type IdentityOptions, recipientOf } from './keys.js';
export { type OpenSeekableOptions, openSeekable } from './seekable.js';
