import { hmacSha256 } from '../generated/sha256.js';
import type { Sha2 } from './hmac.js';

export const SHA256: Sha2 = { algorithm: hmacSha256, digestBytes: 32 };
