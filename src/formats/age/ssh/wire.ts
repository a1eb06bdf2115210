// The binary encodings in key files: SSH's (RFC 4251, section 5), and the small part of DER that older files need.

import { asciiOf } from '../../../encoding/ascii.js';
import { joinBytes } from '../../../input/join.js';
import { bytesOfNumber, numberOf } from '../../../keys/big-numbers.js';
import type { Refuse } from '../keys/text.js';

/** Reads fields one after another. It returns views of the input, not copies, and throws at a read past the end. */
export class Fields {
  rest: Uint8Array;
  readonly refuse: Refuse;

  constructor(bytes: Uint8Array, refuse: Refuse) {
    this.rest = bytes;
    this.refuse = refuse;
  }

  expect(isRight: boolean): void {
    if (!isRight) throw this.refuse('is an SSH key that is damaged or cut short');
  }

  take(length: number): Uint8Array {
    this.expect(length <= this.rest.length);
    const bytes = this.rest.subarray(0, length);
    this.rest = this.rest.subarray(length);
    return bytes;
  }

  /** Reads an unsigned big-endian integer of `length` bytes. */
  count(length = 4): number {
    return this.take(length).reduce((sum, byte) => 256 * sum + byte, 0);
  }

  string(): Uint8Array {
    return this.take(this.count());
  }

  text(): string {
    return asciiOf(this.string());
  }

  /** Reads a big integer. A negative one is refused, since no key has one. */
  number(bytes = this.string()): bigint {
    this.expect(bytes[0] < 0x80);
    return numberOf(bytes);
  }

  /** The content of the next DER item, which must have this tag. */
  item(tag: number): Uint8Array {
    this.expect(this.count(1) === tag);
    const length = this.count(1);
    return this.take(length < 0x80 ? length : this.count(length - 0x80));
  }

  within(bytes: Uint8Array): Fields {
    return new Fields(bytes, this.refuse);
  }
}

export const uint32 = (count: number): Uint8Array => bytesOfNumber(BigInt(count), 4);

/** Encodes the parts as SSH strings: each has its 4-byte length before it. */
export const stringsOf = (...parts: Uint8Array[]): Uint8Array =>
  joinBytes(parts.flatMap((part) => [uint32(part.length), part]));
