// The token that is stored to resume an upload. docs/stream-format.md describes its bytes, which every later release must be
// able to read.
import type { Hash } from '../../engine/operations/digest.js';
import { SnowmeltError } from '../../errors.js';
import { asBytes, isBytes } from '../../input/bytes.js';
import { describe, invalid } from '../../input/describe.js';
import { joinBytes } from '../../input/join.js';
import type { Secrets } from '../../secrets.js';

const VERSION = 1;
export const MAC_BYTES = 32;
const SIZE_AT = 2;
const DIGEST_AT = 10;
const BODY_AT = 42;

/** What one kind of file keeps in its tokens, and the hash of their MACs. */
export interface TokenKind {
  readonly hash: Hash;
  /** The token's second byte, which identifies the kind. */
  readonly number: number;
  /** The name of the function that makes such tokens, for error messages. */
  readonly maker: string;
  readonly minBodyBytes: number;
  readonly maxBodyBytes: number;
}

/** A parsed token. Do not trust its fields until `mac` has been verified against the `covered` bytes. */
export interface Token {
  readonly plaintextLength: number;
  /** The digest of all the fingerprints. */
  readonly digest: Uint8Array;
  /** Data that is specific to the file format. */
  readonly body: Uint8Array;
  readonly covered: Uint8Array;
  readonly mac: Uint8Array;
}

export function uint64(count: number): Uint8Array {
  const bytes = new Uint8Array(8);
  new DataView(bytes.buffer).setBigUint64(0, BigInt(count));
  return bytes;
}

/** The bytes that the MAC covers: the whole token except the MAC itself. */
export const coveredBytes = ({ number }: TokenKind, length: number, digest: Uint8Array, body: Uint8Array): Uint8Array =>
  joinBytes([Uint8Array.of(VERSION, number), uint64(length), digest, body]);

/** Parses a copy of the token. `secrets` holds that copy, and wipes it. */
export function readToken(kind: TokenKind, value: unknown, secrets: Secrets): Token {
  const given = isBytes(value) ? asBytes('token', value) : undefined;
  if (!given?.length) {
    const hint = `If it is lost, start again with ${kind.maker}(), and send every part again.`;
    throw invalid('token', 'the bytes of a token', given ? 'none' : describe(value), hint);
  }
  if (given[0] !== VERSION)
    throw new SnowmeltError(
      'UNSUPPORTED',
      `This is not a token of version ${VERSION}. A later release may have made it.`,
    );
  const bodyBytes = given.length - BODY_AT - MAC_BYTES;
  if (given[1] !== kind.number || bodyBytes < kind.minBodyBytes)
    throw new SnowmeltError('MALFORMED', `This is not a complete token from ${kind.maker}().`);
  if (bodyBytes > kind.maxBodyBytes)
    throw new SnowmeltError('LIMIT_EXCEEDED', `The token is longer than any that ${kind.maker}() makes.`);
  const token = secrets.copy(given);
  return {
    plaintextLength: Number(new DataView(token.buffer).getBigUint64(SIZE_AT)),
    digest: token.subarray(DIGEST_AT, BODY_AT),
    body: token.subarray(BODY_AT, -MAC_BYTES),
    covered: token.subarray(0, -MAC_BYTES),
    mac: token.subarray(-MAC_BYTES),
  };
}
