// ML-KEM-768 (FIPS 203). native/core/ml_kem.c explains why the matrix's seed, rho, is passed separately.
import { MATRIX_SEED_AT, STEP_PERFORM } from '../../generated/layout.js';
import { mlKemDecapsulate, mlKemEncapsulate, mlKemGenerateKey, mlKemSponge } from '../../generated/ml_kem.js';
import { NO_BYTES } from '../../input/bytes.js';
import { withSecrets } from '../../secrets.js';
import type { Backend } from '../backends.js';
import type { Algorithm } from '../engine.js';
import { hashWith, type Shape, sha3Shape } from './sponge.js';

export const PUBLIC_KEY_BYTES = 1184;
export const CIPHERTEXT_BYTES = 1088;
const VECTOR_BYTES = 1152;
const SECRET_KEY_BYTES = 2400;
const SEED_BYTES = 32;

interface Call {
  readonly key: Uint8Array;
  readonly rho: Uint8Array;
  readonly input: readonly Uint8Array[];
  readonly outputBytes: number;
}

function call(backend: Backend, algorithm: Algorithm, { key, rho, input, outputBytes }: Call): Uint8Array {
  return backend.doorTo(algorithm.family).call(algorithm, 0, (workspace) => {
    workspace.setKey(key);
    workspace.setBytes(MATRIX_SEED_AT, rho);
    let length = 0;
    for (const part of input) {
      workspace.window(length + part.length).set(part, length);
      length += part.length;
    }
    workspace.run(STEP_PERFORM, length, outputBytes);
    return workspace.window(outputBytes).slice();
  });
}

/** SHA-3 or SHAKE, from ML-KEM's own module. */
export const hash = (backend: Backend, shape: Shape, data: Uint8Array, length: number): Uint8Array<ArrayBuffer> =>
  hashWith(mlKemSponge, backend, shape, data, length);

/** The expanded secret key for the 64 bytes d and z. */
export function expandKey(backend: Backend, seed: Uint8Array): Uint8Array {
  const rho = withSecrets((secrets) => {
    const dAndRank = secrets.hold(new Uint8Array(SEED_BYTES + 1).fill(3));
    dAndRank.set(seed.subarray(0, SEED_BYTES));
    return hash(backend, sha3Shape(64), dAndRank, SEED_BYTES);
  });
  return call(backend, mlKemGenerateKey, { key: seed, rho, input: [], outputBytes: SECRET_KEY_BYTES });
}

export const publicKeyIn = (secretKey: Uint8Array): Uint8Array =>
  secretKey.subarray(VECTOR_BYTES, VECTOR_BYTES + PUBLIC_KEY_BYTES);

/** The modulus check: every 12-bit coefficient is below 3329. */
export function isValidPublicKey(key: Uint8Array): boolean {
  for (let at = 0; at < VECTOR_BYTES; at += 3) {
    const pair = key[at] | (key[at + 1] << 8) | (key[at + 2] << 16);
    if ((pair & 0xfff) >= 3329 || pair >> 12 >= 3329) return false;
  }
  return true;
}

/** The ciphertext, then the 32-byte shared secret. */
export function encapsulate(backend: Backend, publicKey: Uint8Array, randomness: Uint8Array): Uint8Array {
  const rho = publicKey.subarray(VECTOR_BYTES);
  return call(backend, mlKemEncapsulate, {
    key: randomness,
    rho,
    input: [publicKey],
    outputBytes: CIPHERTEXT_BYTES + SEED_BYTES,
  });
}

export function decapsulate(backend: Backend, secretKey: Uint8Array, ciphertext: Uint8Array): Uint8Array {
  const rho = publicKeyIn(secretKey).subarray(VECTOR_BYTES);
  return call(backend, mlKemDecapsulate, {
    key: NO_BYTES,
    rho,
    input: [secretKey, ciphertext],
    outputBytes: SEED_BYTES,
  });
}
