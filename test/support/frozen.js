// Ciphertexts that every release must open. Entries are added to fixtures/frozen.json, and never changed.
import { open } from 'snowmelt';
import { aesCbc } from 'snowmelt/aes';
import { secretbox } from 'snowmelt/salsa';
import { toHex } from './bytes.js';
import { AEADS, CHUNKED, STREAM_CIPHERS } from './catalogue.js';

/** Keys, nonces and plaintexts are all the bytes 0, 1, 2 and so on, modulo 251. */
export const counting = (length) => Uint8Array.from({ length }, (_, i) => i % 251);

const longestKey = ({ keyLengths }) => counting(keyLengths.at(-1));

export const OPENERS = Object.fromEntries([
  ['aesCbc', (data) => aesCbc.decrypt(counting(32), counting(16), data)],
  ['secretbox', (data) => secretbox.open(counting(32), counting(24), data)],
  ...STREAM_CIPHERS.map(({ name, cipher }) => [
    name,
    (data) => cipher.xor(longestKey(cipher), counting(cipher.nonceLength), data),
  ]),
  ...AEADS.map(({ name, aead }) => [
    name,
    (data) => aead.open(longestKey(aead), counting(aead.nonceLength), data, { aad: counting(5) }),
  ]),
  ...CHUNKED.map(({ label, aead, keyLength }) => [
    `chunked ${label}`,
    (data) => open(aead, counting(keyLength), data, { context: 'frozen' }),
  ]),
]);

export function frozenMismatches(frozen) {
  return Object.keys(frozen).filter((name) => {
    const ciphertext = Uint8Array.from(atob(frozen[name].base64), (character) => character.charCodeAt(0));
    return toHex(OPENERS[name](ciphertext)) !== toHex(counting(frozen[name].plaintextLength));
  });
}
