import { isBuiltIn } from '#platform';
import { isBlob } from './blob.js';
import { describe, invalid } from './describe.js';

/**
 * Binary data: an `ArrayBuffer`, a `SharedArrayBuffer`, or any view of one, such as a `Uint8Array`, a `Buffer` or a
 * `DataView`. It may come from another realm.
 *
 * Strings, Blobs, arrays of numbers and detached buffers give `INVALID_ARGUMENT`. Encode text with `TextEncoder`.
 */
export type Bytes = ArrayBufferLike | ArrayBufferView;

/**
 * A key, nonce, salt or seed: a `Uint8Array` (a `Buffer` is one), or an `ArrayBuffer` such as WebCrypto returns.
 *
 * Other views, such as a `Uint32Array`, give `INVALID_ARGUMENT`, because their elements are easily mistaken for bytes.
 * Strings are not accepted either.
 */
export type KeyBytes = Uint8Array | ArrayBufferLike;

export const NO_BYTES: Uint8Array<ArrayBuffer> = /* @__PURE__ */ new Uint8Array(0);

/** Reads a typed array's property with the built-in getter, even if a subclass overrides it. */
const intrinsic = <Value>(view: unknown, name: string | symbol): Value =>
  Reflect.get(Uint8Array.prototype, name, view) as Value;

/** Unlike `instanceof`, accepts arrays from other realms. */
export function isUint8Array(value: unknown): value is Uint8Array {
  if (!ArrayBuffer.isView(value)) return false;
  return value instanceof Uint8Array || intrinsic(value, Symbol.toStringTag) === 'Uint8Array';
}

/**
 * Lets the JavaScript engine decide. A type tag is not enough: a proxy of a buffer, or a copy of its properties, has
 * the same tag and would read as empty.
 */
export function isBytes(value: unknown): value is Bytes {
  if (ArrayBuffer.isView(value)) return true;
  // Returns early for strings. Throwing and catching the two errors below would take longer than parsing a key from its
  // text.
  if (typeof value !== 'object') return false;
  try {
    return new DataView(value as ArrayBuffer).byteLength >= 0;
  } catch {
    return isUnsharedBuffer(value);
  }
}

/** Also true for an ArrayBuffer that was detached. */
export function isUnsharedBuffer(value: unknown): boolean {
  try {
    return Reflect.get(ArrayBuffer.prototype, 'byteLength', value) >= 0;
  } catch {
    return false;
  }
}

export function isKeyBytes(value: unknown): value is KeyBytes {
  return ArrayBuffer.isView(value) ? isUint8Array(value) : isBytes(value);
}

/** Not `length > 0`: once it has met a resizable buffer, Node 20's optimiser gives a detached array its old length. */
function hasBytes(view: ArrayBufferView): boolean {
  return (view as Uint8Array)[0] !== undefined;
}

/**
 * Whether the value is a non-empty Uint8Array or Buffer that needs no new view. A subclass could run the user's code in
 * its getters and in `subarray`.
 */
export function isPlain(value: unknown): value is Uint8Array {
  return ArrayBuffer.isView(value) && hasBytes(value) && isBuiltIn(Object.getPrototypeOf(value));
}

/** Returns a plain Uint8Array of fixed length over the same memory. */
function viewOf(value: Bytes): Uint8Array {
  if (!ArrayBuffer.isView(value)) return new Uint8Array(value, 0, new Uint8Array(value).length);
  if (intrinsic(value, Symbol.toStringTag) === undefined) {
    const get = <Value>(name: string): Value => Reflect.get(DataView.prototype, name, value) as Value;
    return new Uint8Array(get<ArrayBuffer>('buffer'), get('byteOffset'), get('byteLength'));
  }
  // A typed array whose buffer was detached or shrunk looks empty, but throws when it is written.
  // A read would not do: V8 drops one whose result is unused.
  if (!hasBytes(value)) Uint8Array.prototype.set.call(value, []);
  return new Uint8Array(
    intrinsic<ArrayBuffer>(value, 'buffer'),
    intrinsic(value, 'byteOffset'),
    intrinsic(value, 'byteLength'),
  );
}

function hintFor(value: unknown): string | undefined {
  if (typeof value === 'string') return 'Encode text with TextEncoder.';
  if (Array.isArray(value)) return 'Convert numbers with Uint8Array.from().';
  return isBlob(value) ? 'Use blob.stream() or await blob.arrayBuffer().' : undefined;
}

/**
 * Returns a Uint8Array over the same memory. It avoids reading `.buffer` where it can, because that takes as long as
 * encrypting a block. As a result, a view of shared memory may still grow later. Callers must read its length once, and
 * cut it to that length.
 */
export function asBytes(name: string, value: unknown): Uint8Array {
  return isPlain(value) ? value : viewOrRefuse(name, value);
}

export const asAad = (aad: unknown): Uint8Array => (aad === undefined ? NO_BYTES : asBytes('aad', aad));

// The unusual cases have functions of their own, here and elsewhere, so that V8 can inline a short call's whole path.
function viewOrRefuse(name: string, value: unknown): Uint8Array {
  if (!isBytes(value)) throw invalid(name, 'an ArrayBuffer or a view of one', describe(value), hintFor(value));
  try {
    return viewOf(value);
  } catch {
    throw invalid(name, 'readable', 'a buffer that was detached or shrunk');
  }
}

/** For data that is read across several turns of the event loop. Checks that it still has its original `length`. */
export function asUnshrunk(name: string, value: unknown, length: number): Uint8Array {
  const bytes = asBytes(name, value);
  if (bytes.length < length) throw invalid(name, `${length} bytes long until it has been read`, 'a buffer that shrank');
  return bytes.length === length ? bytes : bytes.subarray(0, length);
}

function listLengths(lengths: readonly number[]): string {
  return lengths.length > 3 ? `${lengths[0]} to ${lengths.at(-1)}` : lengths.join(', ').replace(/, (?=\d+$)/, ' or ');
}

/**
 * Checks a key, nonce or tag against the allowed `lengths`. `lengthHint` is advice to add to the error for a wrong
 * length.
 */
export function asSized(name: string, value: unknown, lengths: readonly number[], lengthHint?: string): Uint8Array {
  return isPlain(value) && value.length === lengths[lengths.length - 1]
    ? value
    : sizedViewOrRefuse(name, value, lengths, lengthHint);
}

function sizedViewOrRefuse(name: string, value: unknown, lengths: readonly number[], lengthHint?: string): Uint8Array {
  const bytes = isPlain(value) ? value : isKeyBytes(value) ? viewOrRefuse(name, value) : undefined;
  if (bytes !== undefined) {
    // Indexed, because `includes` and iteration are slow on a frozen array.
    for (let i = 0; i < lengths.length; i++) if (lengths[i] === bytes.length) return bytes;
  }
  const got = bytes ? `${bytes.length} bytes` : describe(value);
  const isPassphrase = typeof value === 'string' && /^(?!public).*key$/i.test(name);
  const hint = isPassphrase
    ? 'A passphrase is not a key: use randomBytes(), argon2id(), or age for passphrases.'
    : bytes && lengthHint;
  throw invalid(name, `a Uint8Array of ${listLengths(lengths)} bytes`, got, hint);
}
