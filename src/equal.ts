import { currentBackend } from './engine/backends.js';
import { equalOn } from './engine/operations/compare.js';
import { asBytes, type Bytes } from './input/bytes.js';

/** Compares in a time that depends on the length alone. Unequal lengths are simply unequal. */
export function equalBytes(a: Bytes, b: Bytes): boolean {
  return equalOn(currentBackend(), asBytes('a', a), asBytes('b', b));
}
