// Poly1305, and the tag of ChaCha20-Poly1305, as RFC 8439 defines them (sections 2.5 and 2.8).
import { traceArx } from './arx.js';
import { CHACHA } from './arx-designs.js';
import { chunks, range, toBytes, type Words } from './words.js';

const P = 2n ** 130n - 5n;
const CLAMP = 0x0ffffffc_0ffffffc_0ffffffc_0fffffffn;

export interface Poly1305Block {
  readonly bytes: Words;
  /** The bytes, and a 1 after them, as a number. */
  readonly number: bigint;
  readonly before: bigint;
  readonly sum: bigint;
  readonly after: bigint;
}

export interface Poly1305Trace {
  readonly unclamped: bigint;
  readonly r: bigint;
  readonly s: bigint;
  readonly blocks: readonly Poly1305Block[];
  readonly accumulator: bigint;
  readonly tag: Words;
}

const numberOf = (bytes: Words): bigint => bytes.reduceRight((number, byte) => 256n * number + BigInt(byte), 0n);

export function tracePoly1305(key: Words, message: Words): Poly1305Trace {
  const [unclamped, s] = chunks(key, 16).map(numberOf);
  const r = unclamped & CLAMP;
  let accumulator = 0n;
  const blocks = chunks(message, 16).map((bytes) => {
    const [before, number] = [accumulator, numberOf([...bytes, 1])];
    accumulator = ((before + number) * r) % P;
    return { bytes, number, before, sum: before + number, after: accumulator };
  });
  const tag = range(16).map((i) => Number(((accumulator + s) >> BigInt(8 * i)) & 255n));
  return { unclamped, r, s, blocks, accumulator, tag };
}

/** With no associated data. Block 0 of the keystream gives the one-time key, and the lengths end the message. */
export function tagOf(key: Words, nonce: Words, ciphertext: Words): Words {
  const oneTimeKey = traceArx(CHACHA, { key, nonce, counter: 0, rounds: 20 }).keystream.slice(0, 32);
  const padding = Array<number>(-ciphertext.length & 15).fill(0);
  return tracePoly1305(oneTimeKey, [...ciphertext, ...padding, ...toBytes([0, 0, ciphertext.length, 0])]).tag;
}
