import type { Algorithm, Direction } from '../engine/engine.js';
import type { AeadPrimitive } from '../engine/operations/aead.js';
import { SnowmeltError } from '../errors.js';
import type { CipherSpec } from './types.js';

export interface AeadSpec extends CipherSpec, AeadPrimitive {
  /** Takes a batch of packets, under a key that `algorithm` has set. */
  readonly packets: Algorithm;
  /** Set if `packets` cannot take its nonces or tags. A batch is then a call for each packet. */
  readonly goesOneByOne?: boolean;
  readonly maxPlaintextBytes: number;
  /** The AEAD's name in chunked encryption, for each key length that the format allows. */
  readonly chunkedLabels?: Readonly<Record<number, string>>;
  /** Its name in WebCrypto, if long streams should go there where wasm would do them. */
  readonly webCryptoName?: string;
}

/** Negative if `input` is too short to open. */
export function plaintextLength(
  { name, maxPlaintextBytes, tagLength }: AeadSpec,
  direction: Direction,
  input: Uint8Array,
): number {
  const length = direction === 'seal' ? input.length : input.length - tagLength;
  if (length <= maxPlaintextBytes) return length;
  throw new SnowmeltError('LIMIT_EXCEEDED', `${name} takes ${maxPlaintextBytes} bytes at most, but got ${length}.`);
}
