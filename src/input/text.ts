import { encodeUtf8 } from '#platform';
import { describe, invalid } from './describe.js';

/** Refuses a lone surrogate, which would encode to the same bytes as some other text. */
export function asUtf8(name: string, text: string): Uint8Array {
  if (/\p{Surrogate}/u.test(text)) throw invalid(name, 'well-formed text', 'a string with a lone surrogate');
  return encodeUtf8(text);
}

/** Checks a media type for a Content-Type header or a Blob. Returns '' if none was given. */
export function asMediaType(value: unknown = ''): string {
  if (typeof value === 'string' && /^[ -~]*$/.test(value)) return value;
  throw invalid(
    'type',
    'a media type in printable ASCII',
    typeof value === 'string' ? 'a string with other characters' : describe(value),
  );
}
