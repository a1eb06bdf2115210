/**
 * Reads and writes [age v1](https://age-encryption.org/v1) files, with passphrases, public keys, SSH keys or passkeys.
 * The Go `age` command and other age libraries can open them.
 *
 * @module
 */
export { DecryptStream } from './decrypting.js';
export { type EncryptOptions, EncryptStream, encryptedSize } from './encrypting.js';
export { decrypt, encrypt } from './in-memory.js';
export { type FileFacts, inspect } from './inspect.js';
export type { DecryptOptions, OpenSeekableOptions, RewrapOptions, RewrapStreamOptions } from './keyring-options.js';
export {
  type GeneratedIdentity,
  generateIdentity,
  type IdentityOptions,
  identityFromSeed,
  recipientOf,
} from './keys/generate.js';
export type { Identities } from './keys/identities.js';
export { type KeyFileEntry, type ParseKeyFileOptions, parseKeyFile } from './keys/parse.js';
export type { PassphraseSource } from './keys/passphrase.js';
export type { Recipients } from './keys/recipients.js';
export type { Keys } from './keys/text.js';
export { protectedIdentity, type UnlockOptions, unlockIdentities } from './keys/unlock.js';
export type { ToRecipients, WithPassphrase } from './recipient-set.js';
export { type Rewrapped, RewrapStream, rewrap } from './rewrap.js';
export { openSeekable } from './seekable.js';
export type { X25519CryptoKey } from './stanzas/crypto-key.js';
export type { CustomIdentity, CustomRecipient, CustomStanza, LabelledStanzas } from './stanzas/custom.js';
export { type EncryptSeekableOptions, encryptSeekable, resumeEncrypt } from './upload.js';
