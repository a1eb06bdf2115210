import { encodeUtf8 } from '#platform';
import { invalid } from './describe.js';

/** Refuses a lone surrogate, which would encode to the same bytes as some other text. */
export function asUtf8(name: string, text: string): Uint8Array {
  if (/\p{Surrogate}/u.test(text)) throw invalid(name, 'well-formed text', 'a string with a lone surrogate');
  return encodeUtf8(text);
}
