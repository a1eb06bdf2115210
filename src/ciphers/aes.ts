/**
 * AES in the modes GCM, GCM-SIV, CCM, SIV, CTR and CBC, and also AES key wrap and AES-CMAC. If you are free to choose,
 * use `aesGcm`. Use each key for one mode only.
 *
 * @module
 */

export { type AesCbc, aesCbc, type CbcOptions } from './aes-cbc.js';
export { type AesCcmOptions, aesCcmWith } from './aes-ccm.js';
export { aesCmac } from './aes-cmac.js';
export { aesCtr } from './aes-ctr.js';
export { type AesGcmOptions, aesGcm, aesGcmWith } from './aes-gcm.js';
export { aesGcmSiv } from './aes-gcm-siv.js';
export { aesKeyWrap, aesKeyWrapPadded, type KeyWrap } from './aes-key-wrap.js';
export { type AesSiv, type AesSivOptions, aesSiv } from './aes-siv.js';
export type { Mac } from './types.js';
