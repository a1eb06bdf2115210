const DIGITS = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));

export function toHex(bytes) {
  if (bytes.toHex) return bytes.toHex();
  if (globalThis.Buffer) return Buffer.from(bytes).toString('hex');
  return Array.from(bytes, (byte) => DIGITS[byte]).join('');
}

export function hex(text) {
  const digits = text.replace(/\s|0x/g, '');
  if (!/^[0-9a-f]*$/i.test(digits) || digits.length % 2) throw new Error(`not hex: ${text}`);
  if (Uint8Array.fromHex) return Uint8Array.fromHex(digits);
  if (globalThis.Buffer) return new Uint8Array(Buffer.from(digits, 'hex'));
  return Uint8Array.from({ length: digits.length / 2 }, (_, i) => Number.parseInt(digits.substr(2 * i, 2), 16));
}

export const utf8 = (text) => new TextEncoder().encode(text);

export function concat(...parts) {
  const list = parts.flat();
  const bytes = new Uint8Array(list.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of list) {
    bytes.set(part, at);
    at += part.length;
  }
  return bytes;
}

export const range = (length) => Array.from({ length }, (_, i) => i);

/** A copy that starts `offset` bytes into its buffer, with `room` spare bytes after it. */
export function atOffset(bytes, offset, room = 0) {
  const copy = new Uint8Array(offset + bytes.length + room).subarray(offset, offset + bytes.length);
  copy.set(bytes);
  return copy;
}

export function withBitFlipped(bytes, bit) {
  const copy = new Uint8Array(bytes);
  copy[bit >> 3] ^= 1 << (bit & 7);
  return copy;
}

/** Clears what follows the first `bits` bits, which end in the last byte. */
export const withoutSpareBits = (bytes, bits) =>
  bytes.map((byte, i) => (i === bits >>> 3 ? byte & (0xff00 >> (bits % 8)) : byte));

export function detach(view) {
  structuredClone(view.buffer ?? view, { transfer: [view.buffer ?? view] });
  return view;
}

/** A repeatable source of test data (SplitMix32). */
export function seeded(seed) {
  let state = seed;
  function word() {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return (mixed ^ (mixed >>> 15)) >>> 0;
  }
  const below = (limit) => word() % limit;
  return {
    below,
    pick: (list) => list[below(list.length)],
    bytes(length) {
      const bytes = new Uint8Array(length);
      for (let i = 0; i < length; i++) bytes[i] = word();
      return bytes;
    },
    /** Cuts into pieces of up to `longest` bytes, some of them empty. */
    split(bytes, longest = bytes.length) {
      const pieces = [];
      for (let at = 0; at < bytes.length; at += pieces.at(-1).length) {
        pieces.push(bytes.subarray(at, at + below(1 + (below(3) ? longest : Math.min(longest, 70)))));
      }
      return pieces;
    },
  };
}
