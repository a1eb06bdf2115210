import { type Backend, currentBackend } from './engine/backends.js';
import { ABSORB, START, TAG_BYTES, VERIFY, WINDOW_BYTES } from './engine/layout.js';
import { compare } from './generated/compare.js';
import { asBytes, type Bytes } from './input/bytes.js';

export function equalOn(backend: Backend, first: Uint8Array, second: Uint8Array): boolean {
  if (first.length !== second.length) return false;

  const core = backend.coreFor(compare.family);
  try {
    core.begin(compare);
    core.run(START);
    for (let at = 0; at < first.length; at += WINDOW_BYTES / 2) {
      const length = Math.min(WINDOW_BYTES / 2, first.length - at);
      const window = core.window(2 * length);
      window.set(length === first.length ? first : first.subarray(at, at + length));
      window.set(length === first.length ? second : second.subarray(at, at + length), length);
      core.run(ABSORB, 2 * length);
    }
    core.window(TAG_BYTES).fill(0);
    return core.run(VERIFY);
  } finally {
    core.wipe();
  }
}

/** Compares in a time that depends on the length alone. Unequal lengths are simply unequal. */
export function equalBytes(a: Bytes, b: Bytes): boolean {
  return equalOn(currentBackend(), asBytes('a', a), asBytes('b', b));
}
