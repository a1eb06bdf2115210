import { defineSha2 } from './sha2-spec.js';
import type { Sha2 } from './sha2-type.js';
import { SHA256 } from './sha256.js';
import { SHA512 } from './sha512.js';

export type { Sha2 };

export const sha256: Sha2 = /* @__PURE__ */ defineSha2(SHA256);
export const sha512: Sha2 = /* @__PURE__ */ defineSha2(SHA512);
