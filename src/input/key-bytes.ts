// Keys, salts and passwords of no fixed length.
import type { Secrets } from '../secrets.js';
import { asBytes, isBytes, isKeyBytes, isPlain } from './bytes.js';
import { describe, invalid } from './describe.js';
import { asUtf8 } from './text.js';

/** Text could stand for its UTF-8, or be hex or base64, and each gives another key. */
const hintForText = (name: string): string =>
  name === 'salt'
    ? 'Encode it as the program that wrote it did: with TextEncoder, or by decoding its hex or base64.'
    : 'Decode it, or encode text with TextEncoder; a password needs argon2id.';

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
      'none',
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
