import { currentBackend } from '../engine/backends.js';
import { digestOf } from '../engine/operations/digest.js';
import { multiplyBase, multiplyPoint, POINT_BYTES } from '../engine/operations/x25519.js';
import { blake2bHash } from '../hashes/blake2b.js';
import { asSized, type KeyBytes } from '../input/bytes.js';
import { describe, invalid } from '../input/describe.js';
import { refuseOptions } from '../input/options.js';
import { withSecrets } from '../secrets.js';

/**
 * The result of `sessionKeys`: two keys of 32 bytes, one for each direction. One side's `sharedTx` is the other side's
 * `sharedRx`.
 */
export interface SessionKeys {
  /** The 32-byte key for opening the messages that this side receives. */
  sharedRx: Uint8Array<ArrayBuffer>;
  /** The 32-byte key for sealing the messages that this side sends. */
  sharedTx: Uint8Array<ArrayBuffer>;
}

/**
 * Derives two shared keys from two X25519 key pairs, as libsodium's `crypto_kx` does. There is one key for each
 * direction, so each direction can count its own nonces.
 *
 * **The same two key pairs always give the same keys.** For new keys in each session, one side must make a new key
 * pair.
 *
 * @example
 * ```js
 * import { sessionKeys } from 'snowmelt/box';
 * import { x25519 } from 'snowmelt/x25519';
 *
 * const client = x25519.generateKeyPair();
 * const server = x25519.generateKeyPair();
 * const { sharedRx, sharedTx } = sessionKeys('client', client.secretKey, server.publicKey);
 * ```
 * @param role - One side must pass `'client'`, and the other `'server'`.
 * @param secretKey - Your own secret key: 32 bytes.
 * @param theirPublicKey - The other side's public key: 32 bytes.
 * @throws `INVALID_ARGUMENT` for an unknown role, a key of the wrong type or length, or a public key of low order.
 */
export function sessionKeys(role: 'client' | 'server', secretKey: KeyBytes, theirPublicKey: KeyBytes): SessionKeys;
export function sessionKeys(
  role: unknown,
  secretKey: unknown,
  theirPublicKey: unknown,
  options?: unknown,
): SessionKeys {
  refuseOptions(options);
  if (role !== 'client' && role !== 'server') {
    throw invalid('role', "'client' or 'server'", typeof role === 'string' ? 'another string' : describe(role));
  }
  const backend = currentBackend();
  const ownKey = asSized('secretKey', secretKey, [POINT_BYTES]);
  // A copy, since another thread could change shared memory between its two uses.
  const theirs = new Uint8Array(asSized('publicKey', theirPublicKey, [POINT_BYTES]));
  return withSecrets((secrets) => {
    const secret = secrets.hold(multiplyPoint(backend, ownKey, theirs));
    if (secret === undefined) throw invalid('publicKey', 'a valid X25519 public key', 'a point of low order');
    const mine = multiplyBase(backend, ownKey);
    const keys = secrets.hold(
      digestOf(backend, blake2bHash(64), role === 'client' ? [secret, mine, theirs] : [secret, theirs, mine]),
    );
    const [toClient, toServer] = [keys.slice(0, 32), keys.slice(32)];
    return role === 'client' ? { sharedRx: toClient, sharedTx: toServer } : { sharedRx: toServer, sharedTx: toClient };
  });
}
