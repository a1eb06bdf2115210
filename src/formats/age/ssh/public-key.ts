import { bytesOf } from '../../../encoding/ascii.js';
import { toPaddedBase64 } from '../../../encoding/base64.js';
import { bitLength, bytesOfNumber } from '../../../keys/big-numbers.js';
import { isSoundPoint } from '../../../keys/edwards.js';
import type { FoundKey, Refuse } from '../keys/text.js';
import { Fields, stringsOf } from './wire.js';

export const ED25519 = 'ssh-ed25519';
export const RSA = 'ssh-rsa';

const MIN_RSA_BITS = 2048;
const MAX_RSA_BITS = 16384;

/** A key's `blob` is its canonical SSH encoding, which is hashed to make the tag in a stanza. */
export interface Ed25519Key {
  readonly type: typeof ED25519;
  readonly blob: Uint8Array;
  readonly point: Uint8Array;
}

export interface RsaKey {
  readonly type: typeof RSA;
  readonly blob: Uint8Array;
  readonly n: bigint;
  readonly e: bigint;
}

export type SshKey = Ed25519Key | RsaKey;

export const otherType = (refuse: Refuse): Error =>
  refuse('is a type of SSH key that age cannot use. Only ssh-ed25519 and ssh-rsa work', 'UNSUPPORTED');

/** Copies the point. */
export function ed25519Key(point: Uint8Array): Ed25519Key {
  return { type: ED25519, blob: stringsOf(bytesOf(ED25519), point), point: point.slice() };
}

export function rsaKey(fields: Fields, n: bigint, e: bigint): RsaKey {
  if (bitLength(n) > MAX_RSA_BITS) throw fields.refuse(`is an RSA key of over ${MAX_RSA_BITS} bits`, 'LIMIT_EXCEEDED');
  fields.expect((n & e & 1n) === 1n && e > 1n && bitLength(e) <= 24);
  // SSH integers are signed, so each gets room for a sign bit.
  const [eBytes, nBytes] = [e, n].map((number) => bytesOfNumber(number, (bitLength(number) >> 3) + 1));
  return { type: RSA, blob: stringsOf(bytesOf(RSA), eBytes, nBytes), n, e };
}

export function readBlob(fields: Fields): SshKey {
  const type = fields.text();
  if (type !== RSA && type !== ED25519) throw otherType(fields.refuse);
  const first = fields.string();
  const key = type === RSA ? rsaKey(fields, fields.number(), fields.number(first)) : ed25519Key(first);
  fields.expect(fields.rest.length === 0 && (type === RSA || first.length === 32));
  return key;
}

/** Parses a public key, and refuses one that is not safe to encrypt to. */
export function readPublicKey({ label, bytes, refuse }: FoundKey): SshKey {
  if (new Fields(bytes, refuse).text() !== label) throw refuse('is an SSH key whose data does not match its type');
  const key = readBlob(new Fields(bytes, refuse));
  if (key.type === RSA && bitLength(key.n) < MIN_RSA_BITS)
    throw refuse(`is an RSA key of under ${MIN_RSA_BITS} bits, which is too weak`, 'UNSUPPORTED');
  if (key.type === ED25519 && !isSoundPoint(key.point))
    throw refuse('is not a real public key: it is off the curve, or has a low order');
  return key;
}

export const lineOf = ({ type, blob }: SshKey): string => `${type} ${toPaddedBase64(blob)}`;
