export { type DecryptOptions, DecryptStream } from './decrypting.js';
export { type EncryptOptions, EncryptStream, encryptedSize } from './encrypting.js';
export { decrypt, encrypt } from './in-memory.js';
export { generateIdentity, recipientOf } from './keys.js';
export { openSeekable } from './seekable.js';
