// MLKEM768-X25519, also called X-Wing. A public key or a ciphertext is ML-KEM's, then an X25519 point.
import type { Backend } from '../engine/backends.js';
import { hashOnce, sha3Shape, shakeShape } from '../hashes/sponge.js';
import { joinBytes } from '../input/join.js';
import { multiplyBase, multiplyPoint, POINT_BYTES } from './curve25519.js';
import * as mlKem from './ml-kem.js';

export const PUBLIC_KEY_BYTES = 1216;
export const CIPHERTEXT_BYTES = 1120;

const LABEL = [0x5c, 0x2e, 0x2f, 0x2f, 0x5e, 0x5c];

export interface KeyPair {
  readonly latticeKey: Uint8Array;
  readonly curveKey: Uint8Array;
  readonly publicKey: Uint8Array;
}

/** The caller wipes both secret keys. */
export function expandKey(backend: Backend, seed: Uint8Array): KeyPair {
  const seeds = hashOnce(backend, shakeShape(256), seed, 96);
  const latticeKey = mlKem.expandKey(backend, seeds.subarray(0, 64));
  const curveKey = seeds.fill(0, 0, 64).subarray(64);
  return {
    latticeKey,
    curveKey,
    publicKey: joinBytes([mlKem.publicKeyIn(latticeKey), multiplyBase(backend, curveKey)]),
  };
}

/** Wipes both secrets. Nothing if there is no curve secret, because a point had a low order. */
function combine(
  backend: Backend,
  latticeSecret: Uint8Array,
  curveSecret: Uint8Array | undefined,
  ciphertext: Uint8Array,
  publicKey: Uint8Array,
): Uint8Array | undefined {
  const points = [ciphertext, publicKey].map((bytes) => bytes.subarray(-POINT_BYTES));
  const input = curveSecret && joinBytes([latticeSecret, curveSecret, ...points, Uint8Array.from(LABEL)]);
  const secret = input && hashOnce(backend, sha3Shape(32), input, 32);
  for (const bytes of [latticeSecret, curveSecret, input]) bytes?.fill(0);
  return secret;
}

/** `randomness` has 64 bytes. */
export function encapsulate(
  backend: Backend,
  publicKey: Uint8Array,
  randomness: Uint8Array,
): { ciphertext: Uint8Array; secret: Uint8Array | undefined } {
  const lattice = mlKem.encapsulate(backend, publicKey.subarray(0, mlKem.PUBLIC_KEY_BYTES), randomness.subarray(0, 32));
  const ephemeral = randomness.subarray(32);
  const ciphertext = joinBytes([lattice.subarray(0, mlKem.CIPHERTEXT_BYTES), multiplyBase(backend, ephemeral)]);
  const curveSecret = multiplyPoint(backend, ephemeral, publicKey.subarray(-POINT_BYTES));
  return {
    ciphertext,
    secret: combine(backend, lattice.subarray(mlKem.CIPHERTEXT_BYTES), curveSecret, ciphertext, publicKey),
  };
}

export function decapsulate(backend: Backend, keys: KeyPair, ciphertext: Uint8Array): Uint8Array | undefined {
  const latticeSecret = mlKem.decapsulate(backend, keys.latticeKey, ciphertext.subarray(0, mlKem.CIPHERTEXT_BYTES));
  const curveSecret = multiplyPoint(backend, keys.curveKey, ciphertext.subarray(-POINT_BYTES));
  return combine(backend, latticeSecret, curveSecret, ciphertext, keys.publicKey);
}
