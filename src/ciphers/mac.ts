import { currentBackend } from '../engine/backends.js';
import { type Algorithm, TAG_BYTES } from '../engine/engine.js';
import { verifyTag, writeTag } from '../engine/operations/mac.js';
import { asBytes, asSized } from '../input/bytes.js';
import { refuseOptions } from '../input/options.js';
import type { Mac } from './types.js';

/** `keyName` is the key's argument name in error messages. */
export function defineMac(algorithm: Algorithm, keyName: string, keyLengths: readonly number[]): Mac {
  const messageOf = (key: unknown, data: unknown, tag: Uint8Array) => ({
    algorithm,
    key: asSized(keyName, key, keyLengths),
    data: asBytes('data', data),
    tag,
  });
  return Object.freeze({
    tag(key: unknown, data: unknown, options?: unknown): Uint8Array<ArrayBuffer> {
      refuseOptions(options);
      const tag = new Uint8Array(TAG_BYTES);
      writeTag(currentBackend(), messageOf(key, data, tag));
      return tag;
    },
    verify(key: unknown, data: unknown, tag: unknown, options?: unknown): boolean {
      refuseOptions(options);
      const message = messageOf(key, data, asBytes('tag', tag));
      return message.tag.length === TAG_BYTES && verifyTag(currentBackend(), message);
    },
  });
}
