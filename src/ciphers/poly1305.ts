import * as algorithms from '../generated/chacha.js';
import { defineMac } from './mac.js';
import type { Mac } from './types.js';

/** A one-time MAC: two tags under one key give that key away. */
export interface Poly1305 extends Mac {}

export const poly1305: Poly1305 = /* @__PURE__ */ defineMac(algorithms.poly1305, 'oneTimeKey', [32]);
