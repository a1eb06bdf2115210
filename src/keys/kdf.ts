/**
 * Password hashing and key derivation: `hashPassword` and `verifyPassword` for logins, Argon2 and scrypt for keys from
 * passwords, HKDF for keys from other keys, and HMAC.
 *
 * @module
 */

export { type Argon2idOptions, argon2d, argon2i, argon2id } from './argon2.js';
export { deriveFromKey } from './derive-from-key.js';
export { type Hkdf, type HkdfExpandOptions, type HkdfExtractOptions, type HkdfOptions, hkdf, hmac } from './hkdf.js';
export type { PasswordOptions } from './passwords.js';
export { type ScryptOptions, scrypt } from './scrypt.js';
export {
  type HashPasswordOptions,
  hashPassword,
  needsRehash,
  type PasswordCosts,
  type VerifyPasswordOptions,
  verifyPassword,
} from './stored-passwords.js';
