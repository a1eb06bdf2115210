import { hex } from './bytes.js';
import { expectBytes } from './expect.js';
import { vectorText } from './outside.js';

/** The cases of an eSTREAM file: a key, an IV, some windows of the keystream, and the XOR of all its blocks. */
export async function estreamCases(path) {
  const [, ...cases] = (await vectorText(path)).split(/Set \d+, vector# *\d+:/);
  return cases.map((text) => {
    const fields = [...text.matchAll(/(\S+) = ((?:[0-9A-F]{2,}\s+)+)/g)].map(([, name, value]) => [name, hex(value)]);
    const { key, IV, 'xor-digest': digest } = Object.fromEntries(fields);
    const windows = fields
      .filter(([name]) => name.startsWith('stream'))
      .map(([name, bytes]) => ({ start: Number(/\d+/.exec(name)[0]), bytes }));
    return { key, nonce: IV, windows, digest };
  });
}

export function checkEstream(cipher, { key, nonce, windows, digest }) {
  const keystream = cipher.xor(key, nonce, new Uint8Array(windows[3].start + 64));
  for (const { start, bytes } of windows) expectBytes(keystream.subarray(start, start + 64), bytes);
  const folded = new Uint8Array(64);
  for (let i = 0; i < keystream.length; i++) folded[i % 64] ^= keystream[i];
  expectBytes(folded, digest);
}
