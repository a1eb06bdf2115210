// The live checks of "Start", "Change a message" and "Leak by table".
import { type ErrorCode, SnowmeltError } from 'snowmelt';
import { chacha20, chacha20Poly1305, poly1305 } from 'snowmelt/chacha';
import { RFC_POLY1305 } from '../examples.js';
import { type ArxInputs, encryptArx } from '../trace/arx.js';
import { CHACHA } from '../trace/arx-designs.js';
import { indicesOf, maskedEntry, TABLES, WATCHED_STEPS } from '../trace/leak.js';
import { type Forgery, PAYMENT } from '../trace/payment.js';
import { tracePoly1305 } from '../trace/poly1305.js';
import { type SosemanukInputs, traceSosemanuk } from '../trace/sosemanuk.js';
import { fromHex, hexBytes, range, utf8, type Words } from '../trace/words.js';
import { bytes, type Check, random, same } from './check.js';
import { sosemanukChecks } from './ciphers.js';

export function encryptionChecks(inputs: ArxInputs, message: Words): Check[] {
  const theirs = (): Uint8Array =>
    chacha20.xor(bytes(inputs.key), bytes(inputs.nonce), bytes(message), { position: 64 * inputs.counter });
  return [
    {
      claim: 'The snowmelt library gives the same ciphertext on your inputs',
      holds: () => same(encryptArx(CHACHA, inputs, message).ciphertext, theirs()),
    },
  ];
}

/** The library's answer to the forged ciphertext with the real tag. Nothing if it accepts them. */
export function libraryRefusalOf({ forged, tag }: Forgery): ErrorCode | undefined {
  try {
    chacha20Poly1305.open(bytes(PAYMENT.key), bytes(PAYMENT.nonce), bytes([...forged, ...tag]));
    return undefined;
  } catch (error) {
    if (error instanceof SnowmeltError) return error.code;
    throw error;
  }
}

export function forgeryChecks({ message, ciphertext, tag, received, forged, expectedTag }: Forgery): Check[] {
  const seal = (text: Words): Uint8Array =>
    chacha20Poly1305.seal(bytes(PAYMENT.key), bytes(PAYMENT.nonce), bytes(text));
  const agrees = (key: Words, text: Words): boolean =>
    same(tracePoly1305(key, text).tag, poly1305.tag(bytes(key), bytes(text)));
  return [
    {
      claim: 'Poly1305 gives the tag of RFC 8439, section 2.5.2',
      holds: () =>
        hexBytes(tracePoly1305(fromHex(RFC_POLY1305.key), utf8(RFC_POLY1305.message)).tag) === RFC_POLY1305.tag,
    },
    {
      claim: 'Both payments and their tags equal the snowmelt library’s on your inputs',
      holds: () => same([...ciphertext, ...tag], seal(message)) && same([...forged, ...expectedTag], seal(received)),
    },
    {
      claim: 'Poly1305 equals the library’s on fresh random inputs',
      holds: () => [0, 15, 16, 50].every((length) => agrees(random(32), random(length))),
    },
  ];
}

export function leakChecks(inputs: SosemanukInputs): Check[] {
  function followsCipher(): boolean {
    const { loaded, steps } = traceSosemanuk(inputs, WATCHED_STEPS);
    const used = steps.map(({ before }) => TABLES.map(({ indexIn }) => indexIn(before.cells)));
    return `${indicesOf(loaded.cells, WATCHED_STEPS)}` === `${used}`;
  }
  return [
    ...sosemanukChecks(inputs),
    { claim: 'The indices are those of that trace', holds: followsCipher },
    {
      claim: 'The masked constants give all 512 entries of the tables',
      holds: () => TABLES.every(({ entry }, table) => range(256).every((i) => maskedEntry(table, i) === entry(i))),
    },
  ];
}
