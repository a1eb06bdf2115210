import { type ArxInputs, encryptArx, traceArx } from './arx.js';
import type { Design } from './arx-designs.js';
import { hexBytes, hexWord, type Words } from './words.js';

const BYTE_STRINGS = /^(key|nonce|message|ciphertext|keystream|hashKey|tagMask)$/;
const SNOW_V_BYTE_STRINGS = /^(r[123]|t[12]|z|r1PlusT1|r3XorT2|beforeSigma|input|subBytes|shiftRows|mixColumns)$/;
const PLAIN_NUMBERS = /^(counter|rounds|words)$/;

const NOTE =
  'Byte strings are hex, first byte first. Words are hex numbers, highest digit first. Counts and indices are plain numbers.';

export function traceJson(cipher: string, inputs: object, trace: object): string {
  const isSnowV = cipher.startsWith('SNOW');
  function replace(name: string, value: unknown): unknown {
    if (BYTE_STRINGS.test(name) || (isSnowV && SNOW_V_BYTE_STRINGS.test(name))) return hexBytes(value as Words);
    if (PLAIN_NUMBERS.test(name) && (typeof value === 'number' || typeof (value as unknown[])[0] === 'number'))
      return value;
    if (typeof value === 'number') return hexWord(value, isSnowV ? 4 : 8);
    if (Array.isArray(value)) return value.map((item) => replace('', item));
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, replace(key, item)]));
  }
  return JSON.stringify(replace('', { cipher, note: NOTE, inputs, ...trace }), undefined, 1);
}

/** The states are those of the first block. The keystream has every block that the message needs. */
export function arxJson(design: Design, inputs: ArxInputs, message: Words): string {
  const { keystream } = encryptArx(design, inputs, Array(64 * Math.max(1, Math.ceil(message.length / 64))).fill(0));
  const { ciphertext } = encryptArx(design, inputs, message);
  return traceJson(design.name, { ...inputs, message }, { ...traceArx(design, inputs), keystream, ciphertext });
}
