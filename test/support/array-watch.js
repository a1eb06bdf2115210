// Sees every array that the library makes, and finds those that are left with anything but zeros and public bytes.
import crypto from 'node:crypto';
import { vi } from 'vitest';
import { seeded } from './bytes.js';

/** Bytes count as known if they lie in a known stretch of this length. */
const STRETCH = 6;
/** The shortest secret, a nonce, has 12 bytes. */
const MAX_UNKNOWN_BYTES = 9;

/** The stretches that are no secret, as bits at their hashes. A collision can hide only one stretch of a secret. */
export class Known {
  #bits = new Int32Array(2 ** 21);

  learn(bytes) {
    for (let at = 0; at + STRETCH <= bytes.length; at++) {
      const hash = hashAt(bytes, at);
      this.#bits[hash >>> 5] |= 1 << hash;
    }
  }

  has(bytes, at) {
    const hash = hashAt(bytes, at);
    return (this.#bits[hash >>> 5] & (1 << hash)) !== 0;
  }
}

function hashAt(bytes, at) {
  let hash = 0;
  for (let i = 0; i < STRETCH; i++) hash = Math.imul(hash ^ bytes[at + i], 0x9e3779b1) ^ (hash >>> 15);
  return hash >>> 6;
}

/** The longest row of bytes that are neither zero nor known. */
function longestUnknown(bytes, known) {
  let [longest, length, knownUntil] = [0, 0, 0];
  for (let at = 0; at < bytes.length; at++) {
    if (bytes[at] !== 0 && at + STRETCH <= bytes.length && known.some((set) => set.has(bytes, at)))
      knownUntil = at + STRETCH;
    length = bytes[at] === 0 || at < knownUntil ? 0 : length + 1;
    longest = Math.max(longest, length);
  }
  return longest;
}

/**
 * Watches `act`, under repeatable randomness. `act` gets `mine`, which marks an array as the test's own, and returns it.
 * The result's `leaks` lists the arrays that are not explained at that moment, with where each was made.
 */
export async function watchArrays(seed, act) {
  const [made, own, random] = [new Map(), new Set(), seeded(seed)];
  let isPaused = false;
  function note(array) {
    if (!isPaused && !made.has(array.buffer)) made.set(array.buffer, new Error());
    return array;
  }
  function mine(array) {
    own.add(array.buffer);
    return array;
  }
  function after(object, method, adjust) {
    const original = object[method];
    object[method] = function (...args) {
      return adjust(original.apply(this, args));
    };
    return () => Object.assign(object, { [method]: original });
  }

  const undo = [
    after(Uint8Array.prototype, 'slice', note),
    after(TextEncoder.prototype, 'encode', note),
    // Its stale bytes would look like a leak.
    after(Buffer, 'allocUnsafeSlow', (buffer) => note(buffer.fill(0))),
    after(crypto, 'randomFillSync', (bytes) => {
      isPaused = true;
      bytes.set(random.bytes(bytes.length));
      isPaused = false;
    }),
  ];
  vi.stubGlobal('Uint8Array', new Proxy(Uint8Array, { construct: (Original, args) => note(new Original(...args)) }));
  try {
    await act(mine);
  } finally {
    vi.stubGlobal('Uint8Array', Uint8Array.prototype.constructor);
    for (const restore of undo) restore();
  }

  const leaks = (...known) =>
    [...made]
      .filter(([buffer]) => !own.has(buffer) && buffer.byteLength > 0)
      .map(([buffer, origin]) => ({ bytes: Buffer.from(buffer), origin }))
      .filter(
        ({ bytes, origin }) => longestUnknown(bytes, known) > MAX_UNKNOWN_BYTES && origin.stack.includes('/src/'),
      );
  return { leaks };
}
