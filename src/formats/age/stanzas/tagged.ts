// Recipients on P-256, whose secret keys live in hardware. A stanza's tag tells a device whether it is worth asking for a PIN.

import { bytesOf } from '../../../encoding/ascii.js';
import { toBase64 } from '../../../encoding/base64.js';
import type { Backend } from '../../../engine/backends.js';
import { digestInto, hmacOf } from '../../../engine/operations/digest.js';
import * as mlKem from '../../../engine/operations/ml-kem.js';
import { SHA256 } from '../../../hashes/sha256.js';
import { joinBytes } from '../../../input/join.js';
import { bytesOfNumber, isSquare, numberOf, power, reduce } from '../../../keys/big-numbers.js';
import { hybridSecret } from '../../../keys/hybrid-kem.js';
import { randomBytes } from '../../../random.js';
import { withSecrets } from '../../../secrets.js';
import type { Task } from '../../../turns.js';
import type { Stanza } from '../header.js';
import { dhKemSecret, infoOf, keySchedule } from './hpke.js';
import { bytesFrom, subtleFor } from './web-crypto.js';
import { blankStanza, type RecipientType, sealBody } from './wrapping.js';

export const P256_TAG = 'p256tag';
export const HYBRID_TAG = 'mlkem768p256tag';

const PRIME = 0xffffffff00000001000000000000000000000000ffffffffffffffffffffffffn;
const B = 0x5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604bn;
/** The byte 4, then x and y. A compressed point is 2 or 3, for an even or odd y, then x. */
const POINT_BYTES = 65;
const TAG_BYTES = 4;

const xOf = (point: Uint8Array): bigint => numberOf(point.subarray(1, 33));
const ySquared = (x: bigint): bigint => reduce(x ** 3n - 3n * x + B, PRIME);

function decompress(point: Uint8Array): Uint8Array {
  const root = power(ySquared(xOf(point)), (PRIME + 1n) / 4n, PRIME);
  const y = Number(root & 1n) === point[0] - 2 ? root : PRIME - root;
  return joinBytes([Uint8Array.of(4), point.subarray(1), bytesOfNumber(y, 32)]);
}

function isOnCurve(point: Uint8Array): boolean {
  const x = xOf(point);
  const y = numberOf(point.subarray(33));
  return point[0] === 4 && x < PRIME && y < PRIME && (y * y) % PRIME === ySquared(x);
}

/** ECDH with a new ephemeral key. Returns the ephemeral public key, and the secret that it shares with `point`. */
function* exchange(subtle: SubtleCrypto, point: Uint8Array): Task<[Uint8Array, Uint8Array]> {
  const share = new Uint8Array(POINT_BYTES);
  const product = yield* bytesFrom('P-256', async () => {
    const curve = { name: 'ECDH', namedCurve: 'P-256' };
    const { publicKey, privateKey } = await subtle.generateKey(curve, false, ['deriveBits']);
    share.set(new Uint8Array(await subtle.exportKey('raw', publicKey)));
    const peer = await subtle.importKey('raw', point as BufferSource, curve, true, []);
    return subtle.deriveBits({ name: 'ECDH', public: peer }, privateKey, 256);
  });
  return [share, product];
}

interface Encapsulation {
  readonly type: string;
  /** The KEM's identifier in HPKE. */
  readonly kem: string;
  /** The recipient's P-256 point, encoded as in the recipient's key. */
  readonly point: Uint8Array;
  readonly ciphertext: Uint8Array;
  readonly secret: Uint8Array;
}

function stanzaOf(
  backend: Backend,
  { type, kem, point, ciphertext, secret }: Encapsulation,
  fileKey: Uint8Array,
): Stanza {
  const body = sealBody(backend, keySchedule(backend, kem, secret, infoOf(type)), fileKey);
  const hint = digestInto(backend, SHA256, [point], new Uint8Array(TAG_BYTES));
  const tag = digestInto(backend, hmacOf(SHA256, infoOf(type)), [ciphertext, hint], new Uint8Array(TAG_BYTES));
  return { type, args: [toBase64(tag), toBase64(ciphertext)], body };
}

export const TAGGED: RecipientType = {
  recipientPrefix: 'age1tag',
  publicKeyBytes: 33,
  isValid: (point) => point[0] >> 1 === 1 && xOf(point) < PRIME && isSquare(ySquared(xOf(point)), PRIME),

  recipient(backend, point) {
    const type = P256_TAG;
    const kem = '\0\x10';
    const subtle = subtleFor('P-256');
    return {
      blank: blankStanza(type, [TAG_BYTES, POINT_BYTES]),
      *wrap(fileKey) {
        const fullPoint = decompress(point);
        const [share, product] = yield* exchange(subtle, fullPoint);
        const secret = dhKemSecret(backend, kem, product, [share, fullPoint]);
        return stanzaOf(backend, { type, kem, point, ciphertext: share, secret }, fileKey);
      },
    };
  },
};

export const TAGGED_HYBRID: RecipientType = {
  recipientPrefix: 'age1tagpq',
  publicKeyBytes: 1249,
  isValid: (publicKey) => mlKem.isValidPublicKey(publicKey) && isOnCurve(publicKey.subarray(-POINT_BYTES)),

  recipient(backend, publicKey) {
    const type = HYBRID_TAG;
    const point = publicKey.subarray(-POINT_BYTES);
    const subtle = subtleFor('P-256');
    return {
      blank: blankStanza(type, [TAG_BYTES, mlKem.CIPHERTEXT_BYTES + POINT_BYTES]),
      isPostQuantum: true,
      *wrap(fileKey) {
        const [share, product] = yield* exchange(subtle, point);
        const lattice = withSecrets((secrets) =>
          mlKem.encapsulate(backend, publicKey.subarray(0, -POINT_BYTES), secrets.hold(randomBytes(32))),
        );
        const ciphertext = joinBytes([lattice.subarray(0, mlKem.CIPHERTEXT_BYTES), share]);
        const publicParts = [share, point, bytesOf('MLKEM768-P256')];
        const secret = hybridSecret(backend, lattice.subarray(mlKem.CIPHERTEXT_BYTES), product, publicParts);
        return stanzaOf(backend, { type, kem: '\0\x50', point, ciphertext, secret }, fileKey);
      },
    };
  },
};
