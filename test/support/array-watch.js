// Sees every array that the library makes, and finds those that are left with anything but zeros and public bytes.
import crypto from 'node:crypto';
import { vi } from 'vitest';
import { seeded } from './bytes.js';

/** Bytes count as known if they lie in a known stretch of this length. */
const STRETCH = 6;
/** The shortest secret, a nonce, has 12 bytes. */
const MAX_UNKNOWN_BYTES = 9;
const HASHES = 2;

/** The stretches that are no secret, as a Bloom filter. Its rare mistakes can hide a leak, but never make one up. */
export class Known {
  #bits = new Int32Array(2 ** 21);

  learn(bytes) {
    for (let at = 0; at + STRETCH <= bytes.length; at++) {
      for (let salt = 0; salt < HASHES; salt++) {
        const hash = hashAt(bytes, at, salt);
        this.#bits[hash >>> 5] |= 1 << hash;
      }
    }
  }

  has(bytes, at) {
    for (let salt = 0; salt < HASHES; salt++) {
      const hash = hashAt(bytes, at, salt);
      if ((this.#bits[hash >>> 5] & (1 << hash)) === 0) return false;
    }
    return true;
  }
}

function hashAt(bytes, at, salt) {
  let hash = salt << 8;
  for (let i = 0; i < STRETCH; i++) hash = Math.imul(hash ^ bytes[at + i], 0x9e3779b1) ^ (hash >>> 15);
  return hash >>> 6;
}

/** Whether there is a long row of bytes that are not known. A lone zero, as in UTF-16, neither counts nor ends a row. */
function hasUnknown(bytes, known) {
  let [length, knownUntil] = [0, 0];
  for (let at = 0; at < bytes.length; at++) {
    if (bytes[at] !== 0 && at + STRETCH <= bytes.length && known.some((set) => set.has(bytes, at)))
      knownUntil = at + STRETCH;
    if (at < knownUntil || (bytes[at] === 0 && !bytes[at + 1])) length = 0;
    else if (bytes[at] !== 0) length++;
    if (length > MAX_UNKNOWN_BYTES) return true;
  }
  return false;
}

/**
 * Watches `act`, under repeatable randomness. `act` gets `mine`, which marks an array as the test's own, and returns it.
 * The result's `leaks` lists the arrays that are not explained at that moment, with where each was made,
 * and `holds` looks for one secret.
 */
export async function watchArrays(seed, act) {
  const [made, own, random] = [new Map(), new Set(), seeded(seed + 100)];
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
      .filter(({ bytes, origin }) => hasUnknown(bytes, known) && origin.stack.includes('/src/'));
  const holds = (secret) =>
    [...made.keys()].some((buffer) => buffer.byteLength > 0 && Buffer.from(buffer).includes(Buffer.from(secret)));
  return { leaks, holds };
}
