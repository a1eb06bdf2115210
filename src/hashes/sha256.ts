import type { Sha2 } from '../engine/operations/sha2.js';
import { hmacSha256 } from '../generated/sha256.js';

export const SHA256: Sha2 = { algorithm: hmacSha256, digestBytes: 32 };
