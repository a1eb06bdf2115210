import { x25519 } from 'snowmelt/x25519';
import { hex, toHex } from './bytes.js';

/** RFC 7748, 5.2. */
export function iterate({ start, iterations }) {
  let [k, u] = [hex(start), hex(start)];
  for (let i = 0; i < iterations; i++) [k, u] = [x25519.sharedSecret(k, u), k];
  return toHex(k);
}
