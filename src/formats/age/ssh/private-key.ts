// OpenSSH's private key files, and the older PKCS #1 and PKCS #8.

import { asciiOf } from '../../../encoding/ascii.js';
import type { Backend } from '../../../engine/backends.js';
import { edwardsPointOf, scalarOf } from '../../../keys/edwards.js';
import type { Secrets } from '../../../secrets.js';
import type { FoundKey } from '../keys/text.js';
import {
  type Ed25519Key,
  ed25519Key,
  otherType,
  RSA,
  type RsaKey,
  readBlob,
  rsaKey,
  type SshKey,
} from './public-key.js';
import { Fields } from './wire.js';

export const OPENSSH_LABEL = 'OPENSSH PRIVATE KEY';
export const OPENSSH_MAGIC = 'openssh-key-v1\0';

export interface Ed25519Secret extends Ed25519Key {
  readonly scalar: Uint8Array;
}

export interface RsaSecret extends RsaKey {
  readonly d: bigint;
  readonly p: bigint;
  readonly q: bigint;
  /** 1 / q modulo p. */
  readonly qi: bigint;
}

export type SshSecret = Ed25519Secret | RsaSecret;

/** The outer fields of an OpenSSH key file, which can be read without its passphrase. */
export interface Envelope {
  readonly cipher: string;
  readonly kdf: string;
  readonly kdfOptions: Fields;
  readonly publicKey: SshKey;
  readonly privatePart: Fields;
  /** What follows the private part: its tag, if the cipher has one. */
  readonly tag: Uint8Array;
}

function afterMagic({ bytes, refuse }: FoundKey): Fields {
  const fields = new Fields(bytes, refuse);
  fields.expect(asciiOf(fields.take(OPENSSH_MAGIC.length)) === OPENSSH_MAGIC);
  return fields;
}

/** Whether it is an OpenSSH file with a passphrase. */
export const isProtected = (key: FoundKey): boolean => key.label === OPENSSH_LABEL && afterMagic(key).text() !== 'none';

export function refuseOldProtection({ label, refuse }: FoundKey): void {
  if (label.startsWith('ENCRYPTED '))
    throw refuse(
      'is a protected key in an old format. Convert it with ssh-keygen -p -f FILE',
      'UNSUPPORTED',
      'protected-pem',
    );
}

export function readEnvelope(key: FoundKey): Envelope {
  const fields = afterMagic(key);
  const cipher = fields.text();
  const kdf = fields.text();
  const kdfOptions = fields.within(fields.string());
  fields.expect(fields.count() === 1);
  const publicKey = readBlob(fields.within(fields.string()));
  return { cipher, kdf, kdfOptions, publicKey, privatePart: fields.within(fields.string()), tag: fields.rest };
}

function rsaSecret(fields: Fields, key: RsaKey, [d, p, q, qi]: readonly bigint[]): RsaSecret {
  const isInverse = (prime: bigint): boolean => prime > 2n && (key.e * d) % (prime - 1n) === 1n;
  fields.expect(p * q === key.n && isInverse(p) && isInverse(q) && (q * qi) % p === 1n);
  return { ...key, d, p, q, qi };
}

/** The private part starts with the same number twice. If the two differ, the passphrase was wrong. */
export function takeCheckWords(fields: Fields): boolean {
  const first = fields.count();
  return fields.count() === first;
}

/** The file has no MAC, so this checks that the secret key matches the public key. */
export function readPrivatePart(backend: Backend, key: SshKey, fields: Fields, secrets: Secrets): SshSecret {
  fields.expect(takeCheckWords(fields) && fields.text() === key.type);
  if (key.type === RSA) {
    const [n, e, d, qi, p, q] = Array.from({ length: 6 }, () => fields.number());
    fields.expect(n === key.n && e === key.e);
    return rsaSecret(fields, key, [d, p, q, qi]);
  }
  const point = fields.string();
  const pair = fields.string();
  const scalar = scalarOf(backend, pair.subarray(0, 32), secrets);
  fields.expect(`${point}` === `${key.point}` && `${point}` === `${edwardsPointOf(backend, scalar, secrets)}`);
  return { ...key, scalar };
}

const INTEGER = 2;
const OCTETS = 4;
const OBJECT_ID = 6;
const SEQUENCE = 0x30;

function readPkcs1(file: Fields): RsaSecret {
  const fields = file.within(file.item(SEQUENCE));
  const [, n, e, d, p, q, , , qi] = Array.from({ length: 9 }, () => fields.number(fields.item(INTEGER)));
  return rsaSecret(fields, rsaKey(fields, n, e), [d, p, q, qi]);
}

/** Version 2 of PKCS #8 may add the public key. That is not read, since it is derived from the seed. */
function readPkcs8(backend: Backend, file: Fields, secrets: Secrets): SshSecret {
  const fields = file.within(file.item(SEQUENCE));
  fields.item(INTEGER);
  const algorithm = asciiOf(fields.within(fields.item(SEQUENCE)).item(OBJECT_ID));
  const content = fields.within(fields.item(OCTETS));
  if (algorithm === '\x2a\x86\x48\x86\xf7\x0d\x01\x01\x01') return readPkcs1(content);
  if (algorithm !== '\x2b\x65\x70') throw otherType(file.refuse);
  const seed = content.item(OCTETS);
  fields.expect(seed.length === 32);
  const scalar = scalarOf(backend, seed, secrets);
  return { ...ed25519Key(edwardsPointOf(backend, scalar, secrets)), scalar };
}

export function readPrivateKey(backend: Backend, key: FoundKey, secrets: Secrets): SshSecret {
  const { label, bytes, refuse } = key;
  if (label === 'RSA PRIVATE KEY') return readPkcs1(new Fields(bytes, refuse));
  if (label === 'PRIVATE KEY') return readPkcs8(backend, new Fields(bytes, refuse), secrets);
  refuseOldProtection(key);
  if (!label.endsWith('PRIVATE KEY')) throw refuse('starts a PEM block that holds no private key');
  if (label !== OPENSSH_LABEL) throw otherType(refuse);
  const { publicKey, privatePart } = readEnvelope(key);
  if (isProtected(key)) throw refuse('is a protected SSH key. Open it with unlockIdentities() first', 'UNSUPPORTED');
  return readPrivatePart(backend, publicKey, privatePart, secrets);
}
