import type { Direction } from '../engine/engine.js';
import type { PacketAead } from '../engine/operations/packets.js';
import { SnowmeltError } from '../errors.js';
import type { CipherSpec } from './types.js';

export interface AeadSpec extends CipherSpec, PacketAead {
  readonly maxPlaintextBytes: number;
  /** Advice to add to the error for a nonce of the wrong length. */
  readonly nonceHint?: string;
  /** The AEAD's name in chunked encryption, for each key length that the format allows. */
  readonly chunkedLabels?: Readonly<Record<number, string>>;
  /** The AEAD's name in WebCrypto. If it is set, long streams use WebCrypto in place of the wasm backend. */
  readonly webCryptoName?: string;
}

/** Returns the plaintext's length, which is negative if `input` is too short to hold a tag. */
export function plaintextLength(
  { name, maxPlaintextBytes, tagLength }: Pick<AeadSpec, 'name' | 'maxPlaintextBytes' | 'tagLength'>,
  direction: Direction,
  input: Uint8Array,
): number {
  const length = direction === 'seal' ? input.length : input.length - tagLength;
  if (length <= maxPlaintextBytes) return length;
  throw new SnowmeltError('LIMIT_EXCEEDED', `${name} takes ${maxPlaintextBytes} bytes at most, but got ${length}.`);
}

export const tooShortForTag = ({ length }: Uint8Array): SnowmeltError =>
  new SnowmeltError('AUTH_FAILED', `sealed has ${length} bytes, too few for a tag.`);
