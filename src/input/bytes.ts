import { isBuiltIn } from '#platform';
import { isBlob } from './blob.js';
import { describe, invalid } from './describe.js';

/** An `ArrayBuffer`, or any view of one. */
export type Bytes = ArrayBufferLike | ArrayBufferView;

/** A key, nonce, salt or seed. Other views are refused, since their elements are easily taken for bytes. */
export type KeyBytes = Uint8Array | ArrayBufferLike;

export const NO_BYTES: Uint8Array<ArrayBuffer> = /* @__PURE__ */ new Uint8Array(0);

/** A property of a typed array as the engine has it, past any getter of a subclass. */
const intrinsic = <Value>(view: unknown, name: string | symbol): Value =>
  Reflect.get(Uint8Array.prototype, name, view) as Value;

/** Unlike `instanceof`, accepts arrays from other realms. */
export function isUint8Array(value: unknown): value is Uint8Array {
  if (!ArrayBuffer.isView(value)) return false;
  return value instanceof Uint8Array || intrinsic(value, Symbol.toStringTag) === 'Uint8Array';
}

/** Asks the engine, since a proxy or a copy of a buffer's properties has a buffer's name too, and would read as empty. */
export function isBytes(value: unknown): value is Bytes {
  if (ArrayBuffer.isView(value)) return true;
  // The two errors below cost more than reading a key from its text.
  if (typeof value !== 'object') return false;
  try {
    return new DataView(value as ArrayBuffer).byteLength >= 0;
  } catch {
    return isUnsharedBuffer(value);
  }
}

/** Also true of one that was detached. */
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

/** Whether it can be used as it is. A subclass would run the user's code in its getters and in `subarray`. */
export function isPlain(value: unknown): value is Uint8Array {
  return ArrayBuffer.isView(value) && hasBytes(value) && isBuiltIn(Object.getPrototypeOf(value));
}

/** A plain array of a fixed length, on the same memory. */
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
 * Views the same memory. Leaves `.buffer` alone where it can, since reading it costs as much as a block of cipher.
 * So a view of shared memory may still grow meanwhile: read its length once, and cut it to that.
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

/** For data that is read over several turns, and had `length` bytes at first. */
export function asUnshrunk(name: string, value: unknown, length: number): Uint8Array {
  const bytes = asBytes(name, value);
  if (bytes.length < length) throw invalid(name, `${length} bytes until it has been read`, 'a buffer that shrank');
  return bytes.length === length ? bytes : bytes.subarray(0, length);
}

function listLengths(lengths: readonly number[]): string {
  return lengths.length > 3 ? `${lengths[0]} to ${lengths.at(-1)}` : lengths.join(', ').replace(/, (?=\d+$)/, ' or ');
}

/** For keys, nonces and tags. `lengthHint` is advice for bytes of another length. */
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
