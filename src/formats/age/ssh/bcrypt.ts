// bcrypt_pbkdf, which protects OpenSSH's key files. Blowfish's memory accesses depend on secrets, by design.
// It is all table look-ups, so plain JavaScript is about as quick as C, and stays out of every wasm module.

import { bytesOf } from '../../../encoding/ascii.js';
import type { Backend } from '../../../engine/backends.js';
import { digestInto } from '../../../engine/operations/digest.js';
import { SHA512 } from '../../../hashes/sha512.js';
import { bytesOfNumber } from '../../../keys/big-numbers.js';
import { Secrets } from '../../../secrets.js';
import type { Task } from '../../../turns.js';
import { uint32 } from './wire.js';

/** The state is the round keys, then four S-boxes of 256 words. */
const ROUND_KEYS = 18;
const STATE_WORDS = 1042;
const DIGEST_WORDS = 16;
const HASH_BYTES = 32;
const MAGIC = 'OxychromaticBlowfishSwatDynamite';

/** Fills `words` from big-endian bytes. */
function readWords(bytes: Uint8Array, words: Int32Array): Int32Array {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  for (let i = 0; i < words.length; i++) words[i] = view.getInt32(4 * i);
  return words;
}

/** The arc tangent of 1 / x, in units of 1 / `scale`. */
function* arcCotangent(x: bigint, scale: bigint): Task<bigint> {
  let sum = 0n;
  for (let [term, divisor] = [scale / x, 1n]; term !== 0n; [term, divisor] = [term / (-x * x), divisor + 2n]) {
    sum += term / divisor;
    if (divisor % 128n === 1n) yield;
  }
  return sum;
}

let firstState: Int32Array | undefined;

/**
 * Blowfish's initial state is the fractional part of pi, computed here by Machin's formula. The spare bits absorb the
 * rounding errors of its terms.
 */
function* fractionOfPi(): Task<Int32Array> {
  const bits = 32 * STATE_WORDS;
  const spareBits = 32;
  const scale = 1n << BigInt(bits + spareBits);
  const pi = 16n * (yield* arcCotangent(5n, scale)) - 4n * (yield* arcCotangent(239n, scale));
  return readWords(bytesOfNumber(BigInt.asUintN(bits, pi >> BigInt(spareBits)), bits / 8), new Int32Array(STATE_WORDS));
}

/** Encrypts one block, and writes it to `output` at `at`. */
function encrypt(state: Int32Array, first: number, second: number, output: Int32Array, at: number): void {
  let left = first ^ state[0];
  let right = second;
  for (let round = 1; round <= 16; round++) {
    const a = state[ROUND_KEYS + (left >>> 24)];
    const b = state[ROUND_KEYS + 256 + ((left >>> 16) & 255)];
    const c = state[ROUND_KEYS + 512 + ((left >>> 8) & 255)];
    const d = state[ROUND_KEYS + 768 + (left & 255)];
    const next = right ^ state[round] ^ (((a + b) ^ c) + d);
    right = left;
    left = next;
  }
  output[at] = right ^ state[17];
  output[at + 1] = left;
}

/** Blowfish's key schedule, with a salt. */
function mix(state: Int32Array, key: Int32Array, salt: Int32Array): void {
  for (let i = 0; i < ROUND_KEYS; i++) state[i] ^= key[i % DIGEST_WORDS];
  encrypt(state, salt[0], salt[1], state, 0);
  for (let at = 2; at < STATE_WORDS; at += 2) {
    const from = at % DIGEST_WORDS;
    encrypt(state, state[at - 2] ^ salt[from], state[at - 1] ^ salt[from + 1], state, at);
  }
}

/** Fills `output`. It pauses after each hash, which takes some milliseconds. */
export function* bcryptPbkdf(
  backend: Backend,
  passphrase: Uint8Array,
  salt: Uint8Array,
  rounds: number,
  output: Uint8Array,
): Task<void> {
  const secrets = new Secrets();
  const words = (count: number): Int32Array => new Int32Array(secrets.hold(new Uint8Array(4 * count)).buffer);
  const [state, key, roundSalt, zeros, text] = [STATE_WORDS, DIGEST_WORDS, DIGEST_WORDS, DIGEST_WORDS, 8].map(words);
  const [digest, hash] = [4 * DIGEST_WORDS, HASH_BYTES].map((length) => secrets.hold(new Uint8Array(length)));

  function hashWith(start: Int32Array, saltParts: Uint8Array[]): void {
    readWords(digestInto(backend, SHA512, saltParts, digest), roundSalt);
    state.set(start);
    mix(state, key, roundSalt);
    for (let i = 0; i < 64; i++) {
      mix(state, roundSalt, zeros);
      mix(state, key, zeros);
    }
    readWords(bytesOf(MAGIC), text);
    for (let i = 0; i < 64; i++) for (let at = 0; at < 8; at += 2) encrypt(state, text[at], text[at + 1], text, at);
    // Little-endian, unlike the input.
    for (let i = 0; i < HASH_BYTES; i++) hash[i] = text[i >> 2] >> (8 * (i & 3));
  }

  try {
    readWords(digestInto(backend, SHA512, [passphrase], digest), key);
    firstState ??= yield* fractionOfPi();
    const blocks = Math.ceil(output.length / HASH_BYTES);
    for (let block = 0; block < blocks; block++) {
      for (let round = 0; round < rounds; round++) {
        hashWith(firstState, round === 0 ? [salt, uint32(block + 1)] : [hash]);
        // The blocks are interleaved, so that no part of the output is cheaper than the whole.
        for (let i = 0, at = block; at < output.length; i++, at += blocks) output[at] = (round && output[at]) ^ hash[i];
        yield;
      }
    }
  } finally {
    secrets.wipe();
  }
}
