import type { Sha2 } from '../engine/operations/sha2.js';
import { hmacSha512 } from '../generated/sha512.js';

export const SHA512: Sha2 = { algorithm: hmacSha512, digestBytes: 64 };
