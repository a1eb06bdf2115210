// Keys, salts and passwords of no fixed length.
import type { Secrets } from '../secrets.js';
import { asBytes, isBytes, isKeyBytes, isPlain } from './bytes.js';
import { describe, invalid } from './describe.js';
import { asUtf8 } from './text.js';

/** A string is refused because it could be UTF-8, hex or base64, and each of those gives a different key. */
const hintForText = (name: string): string =>
  name === 'salt'
    ? 'Convert it as the program that stored it did: encode it with TextEncoder, or decode its hex or base64.'
    : 'Decode hex or base64 first, or encode text with TextEncoder. For a password, use argon2id.';

export function asKeyBytes(name: string, value: unknown, least = 0, most = Number.POSITIVE_INFINITY): Uint8Array {
  if (!isPlain(value) && !isKeyBytes(value)) {
    const hint = typeof value === 'string' ? hintForText(name) : '';
    throw invalid(name, 'a Uint8Array or an ArrayBuffer', describe(value), hint);
  }
  const bytes = asBytes(name, value);
  if (bytes.length >= least && bytes.length <= most) return bytes;
  if (bytes.length === 0) {
    throw invalid(
      name,
      least > 1 ? `at least ${least} bytes` : 'at least one byte',
      '0 bytes',
      'Was it decoded correctly?',
    );
  }
  throw invalid(
    name,
    bytes.length < least ? `at least ${least} bytes` : `at most ${most} bytes`,
    `${bytes.length} bytes`,
  );
}

/** A string is taken as UTF-8, with no normalisation, and `secrets` wipes that copy. */
export function asTextOrBytes(name: string, value: unknown, secrets: Secrets): Uint8Array {
  if (typeof value === 'string') return secrets.hold(asUtf8(name, value));
  if (isBytes(value)) return asBytes(name, value);
  throw invalid(name, 'a string or bytes', describe(value));
}
