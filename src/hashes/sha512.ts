import { hmacSha512 } from '../generated/sha512.js';
import type { Sha2 } from './hmac.js';

export const SHA512: Sha2 = { algorithm: hmacSha512, digestBytes: 64 };
