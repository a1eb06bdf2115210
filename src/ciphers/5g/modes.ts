// 5G's three kinds of algorithm, with their argument checks: ciphers (NEA), MACs (NIA) and AEADs (NCA).
import { currentBackend } from '../../engine/backends.js';
import type { Algorithm, Direction } from '../../engine/engine.js';
import { convertNca, type NiaMessage, verifyNiaTag, writeNiaTag, xorNea } from '../../engine/operations/5g.js';
import { ONE_PASS } from '../../engine/operations/aead.js';
import { SnowmeltError } from '../../errors.js';
import { asAad, asBytes, asSized, NO_BYTES } from '../../input/bytes.js';
import { asWholeNumber } from '../../input/numbers.js';
import { asOptions } from '../../input/options.js';
import { outputFor } from '../../input/output.js';
import { tooShortForTag } from '../aead-spec.js';
import { asBits, clearSpareBits } from './bits.js';
import { KEYS_256, type KeySize } from './iv.js';
import type { Nca, Nea, Nia } from './types.js';

const NEA_OPTIONS = ['out', 'bits'];
const NIA_OPTIONS = ['tagLength', 'bits'];
const NCA_OPTIONS = ['out', 'aad', 'tagLength', 'bits', 'aadBits'];

const asTagLength = (given: unknown, { tagLength }: KeySize): number =>
  given === undefined ? tagLength : asWholeNumber('tagLength', given, 4, tagLength);

export function defineNea(algorithm: Algorithm, size: KeySize): Nea {
  function xor(givenKey: unknown, packet: unknown, data: unknown, options?: unknown): Uint8Array<ArrayBuffer> {
    const { out, bits: givenBits } = asOptions(options, NEA_OPTIONS);
    const iv = size.ivFor(packet, 0, false);
    const key = asSized('key', givenKey, size.keyLengths);
    const input = asBytes('data', data);
    const { length } = input;
    const bits = asBits('bits', givenBits, length);
    const output = outputFor(out, length);
    xorNea(currentBackend(), { algorithm, key, iv, input, output });
    clearSpareBits(output, bits);
    return output;
  }
  return Object.freeze({ xor });
}

export function defineNia(algorithm: Algorithm, size: KeySize): Nia {
  function messageOf(
    givenKey: unknown,
    packet: unknown,
    givenData: unknown,
    options: unknown,
    tagFor: (length: number) => Uint8Array,
  ): NiaMessage {
    const { tagLength: givenLength, bits: givenBits } = asOptions(options, NIA_OPTIONS);
    const tagLength = asTagLength(givenLength, size);
    const iv = size.ivFor(packet, tagLength, false);
    const key = asSized('key', givenKey, size.keyLengths);
    const data = asBytes('data', givenData);
    const bits = asBits('bits', givenBits, data.length);
    return { algorithm, key, iv, data, bits, tagLength, tag: tagFor(tagLength) };
  }
  const newTag = (length: number): Uint8Array => new Uint8Array(length);
  return Object.freeze({
    tag(key: unknown, packet: unknown, data: unknown, options?: unknown): Uint8Array<ArrayBuffer> {
      const message = messageOf(key, packet, data, options, newTag);
      writeNiaTag(currentBackend(), message);
      return message.tag as Uint8Array<ArrayBuffer>;
    },
    verify(key: unknown, packet: unknown, data: unknown, tag: unknown, options?: unknown): boolean {
      const message = messageOf(key, packet, data, options, () => asBytes('tag', tag));
      return message.tag.length === message.tagLength && verifyNiaTag(currentBackend(), message);
    },
  });
}

export function defineNca(algorithm: Algorithm): Nca {
  function method(direction: Direction) {
    const sealing = direction === 'seal';
    return (givenKey: unknown, packet: unknown, data: unknown, options?: unknown): Uint8Array<ArrayBuffer> => {
      const {
        out,
        aad: givenAad,
        tagLength: givenLength,
        bits: givenBits,
        aadBits: givenAadBits,
      } = asOptions(options, NCA_OPTIONS);
      const tagLength = asTagLength(givenLength, KEYS_256);
      const iv = KEYS_256.ivFor(packet, tagLength, true);
      const key = asSized('key', givenKey, KEYS_256.keyLengths);
      const aad = asAad(givenAad);
      const aadBits = asBits('aadBits', givenAadBits, aad.length);
      const input = asBytes(sealing ? 'plaintext' : 'sealed', data);

      const length = input.length - (sealing ? 0 : tagLength);
      if (length < 0) throw tooShortForTag(input);
      const bits = asBits('bits', givenBits, length);
      const output = outputFor(out, sealing ? length + tagLength : length);
      const aead = { algorithm, tagLength, mode: ONE_PASS };
      const message = { aead, key, direction, nonce: NO_BYTES, iv, aad, input, output, bits, aadBits };
      if (!convertNca(currentBackend(), message)) {
        throw new SnowmeltError(
          'AUTH_FAILED',
          'The tag is wrong: the data is damaged, or the key, packet, aad or a length differs.',
        );
      }
      clearSpareBits(output, bits);
      return output;
    };
  }
  return Object.freeze({ seal: method('seal'), open: method('open') });
}
