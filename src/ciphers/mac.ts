import { currentBackend } from '../engine/backends.js';
import { type Algorithm, TAG_BYTES } from '../engine/engine.js';
import { verifyTag, writeTag } from '../engine/operations/mac.js';
import { asBytes, asSized, type Bytes, type KeyBytes } from '../input/bytes.js';
import { refuseOptions } from '../input/options.js';

/** A message authentication code, with a tag of 16 bytes. */
export interface Mac {
  /** Returns the tag of `data`. */
  tag(key: KeyBytes, data: Bytes): Uint8Array<ArrayBuffer>;
  /** Says whether `tag` is that of `data`, comparing in constant time. A tag of another length is simply wrong. */
  verify(key: KeyBytes, data: Bytes, tag: Bytes): boolean;
}

/** `keyName` is what errors call the key. */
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
