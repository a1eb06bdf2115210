// MLKEM768-X25519, also called X-Wing. A public key or a ciphertext is ML-KEM's, then an X25519 point.
import type { Backend } from '../engine/backends.js';
import * as mlKem from '../engine/operations/ml-kem.js';
import { sha3Shape, shakeShape } from '../engine/operations/sponge.js';
import { multiplyBase, multiplyPoint, POINT_BYTES } from '../engine/operations/x25519.js';
import { joinBytes } from '../input/join.js';
import { Secrets, wipe, withSecrets } from '../secrets.js';
import type { Task } from '../turns.js';

export const PUBLIC_KEY_BYTES = 1216;
export const CIPHERTEXT_BYTES = 1120;

const LABEL = /* @__PURE__ */ Uint8Array.of(0x5c, 0x2e, 0x2f, 0x2f, 0x5e, 0x5c);

export interface KeyPair {
  readonly latticeKey: Uint8Array;
  readonly curveKey: Uint8Array;
  readonly publicKey: Uint8Array<ArrayBuffer>;
}

/** Derives a key pair from a seed. Both secret keys are added to `secrets` to be wiped. */
export function expandKey(backend: Backend, seed: Uint8Array, secrets: Secrets): KeyPair {
  const seeds = secrets.hold(mlKem.hash(backend, shakeShape(256), seed, 96));
  const latticeKey = secrets.hold(mlKem.expandKey(backend, seeds.subarray(0, 64)));
  const curveKey = seeds.subarray(64);
  return {
    latticeKey,
    curveKey,
    publicKey: joinBytes([mlKem.publicKeyIn(latticeKey), multiplyBase(backend, curveKey)]),
  };
}

/**
 * Combines an ML-KEM secret with the secret of any curve, and wipes both. `publicParts` are the sender's ephemeral
 * point, the recipient's point and a label.
 */
export function hybridSecret(
  backend: Backend,
  latticeSecret: Uint8Array,
  curveSecret: Uint8Array,
  publicParts: readonly Uint8Array[],
): Uint8Array<ArrayBuffer> {
  return withSecrets((secrets) => {
    const input = joinBytes([secrets.hold(latticeSecret), secrets.hold(curveSecret), ...publicParts]);
    return mlKem.hash(backend, sha3Shape(32), secrets.hold(input), 32);
  });
}

/** Returns undefined if there is no curve secret, which means that a point had a low order. */
function combine(
  backend: Backend,
  latticeSecret: Uint8Array,
  curveSecret: Uint8Array | undefined,
  ciphertext: Uint8Array,
  publicKey: Uint8Array,
): Uint8Array<ArrayBuffer> | undefined {
  const points = [ciphertext, publicKey].map((bytes) => bytes.subarray(-POINT_BYTES));
  if (curveSecret) return hybridSecret(backend, latticeSecret, curveSecret, [...points, LABEL]);
  wipe(latticeSecret);
  return undefined;
}

/** `randomness` has 64 bytes. It pauses between its three steps, each of which can take over 10 ms on the js backend. */
export function* encapsulate(
  backend: Backend,
  publicKey: Uint8Array,
  randomness: Uint8Array,
): Task<{ ciphertext: Uint8Array<ArrayBuffer>; secret: Uint8Array<ArrayBuffer> | undefined }> {
  const [ephemeral, secrets] = [randomness.subarray(32), new Secrets()];
  try {
    const share = multiplyBase(backend, ephemeral);
    yield;
    const curveSecret = secrets.hold(multiplyPoint(backend, ephemeral, publicKey.subarray(-POINT_BYTES)));
    yield;
    const lattice = mlKem.encapsulate(
      backend,
      publicKey.subarray(0, mlKem.PUBLIC_KEY_BYTES),
      randomness.subarray(0, 32),
    );
    const ciphertext = joinBytes([lattice.subarray(0, mlKem.CIPHERTEXT_BYTES), share]);
    return {
      ciphertext,
      secret: combine(backend, lattice.subarray(mlKem.CIPHERTEXT_BYTES), curveSecret, ciphertext, publicKey),
    };
  } finally {
    secrets.wipe();
  }
}

export function decapsulate(
  backend: Backend,
  keys: KeyPair,
  ciphertext: Uint8Array,
): Uint8Array<ArrayBuffer> | undefined {
  const latticeSecret = mlKem.decapsulate(backend, keys.latticeKey, ciphertext.subarray(0, mlKem.CIPHERTEXT_BYTES));
  const curveSecret = multiplyPoint(backend, keys.curveKey, ciphertext.subarray(-POINT_BYTES));
  return combine(backend, latticeSecret, curveSecret, ciphertext, keys.publicKey);
}
