// Ciphertexts that every release must open. Entries are added to fixtures/frozen.json, and never changed.
import { open, withRandomNonce } from 'snowmelt';
import { nca4, nca5, nea2, nea4, nea5 } from 'snowmelt/5g';
import { aesCbc, aesCcmWith, aesGcmWith, aesKeyWrap, aesKeyWrapPadded, aesSiv } from 'snowmelt/aes';
import * as age from 'snowmelt/age';
import { box, sealedBox } from 'snowmelt/box';
import { xchacha20Poly1305 } from 'snowmelt/chacha';
import { verifyPassword } from 'snowmelt/kdf';
import { secretbox } from 'snowmelt/salsa';
import * as secretstream from 'snowmelt/secretstream';
import { toHex } from './bytes.js';
import { AEADS, CHUNKED, STREAM_CIPHERS } from './catalogue.js';
import { byHand } from './streams.js';

/** Keys, nonces and plaintexts are all the bytes 0, 1, 2 and so on, modulo 251. */
export const counting = (length) => Uint8Array.from({ length }, (_, i) => i % 251);

const longestKey = ({ keyLengths }) => counting(keyLengths.at(-1));

/** Both are made from the bytes 0 to 31. */
const identities = [
  'AGE-SECRET-KEY-1QQQSYQCYQ5RQWZQFPG9SCRGWPUGPZYSNZS23V9CCRYDPK8QARC0SWRYDWG',
  'AGE-SECRET-KEY-PQ-1QQQSYQCYQ5RQWZQFPG9SCRGWPUGPZYSNZS23V9CCRYDPK8QARC0S5DYVQQ',
];

const PACKET = { count: 0x01020304, bearer: 5, direction: 1 };

export const OPENERS = Object.fromEntries([
  ...['X25519', 'mlkem768x25519', 'scrypt', 'armor'].map((kind) => [
    `age ${kind}`,
    (data) => age.decrypt(data, { identities, passphrase: 'frozen' }),
  ]),
  [
    'secretstream',
    async (data) => {
      const { bytes, error } = await byHand(new secretstream.DecryptStream(counting(32), { chunkSize: 64 }), data);
      if (error) throw error;
      return bytes;
    },
  ],
  [
    'stored password',
    async (data) => counting((await verifyPassword(String.fromCharCode(...data), counting(20))) ? 20 : 0),
  ],
  ['aesCbc', (data) => aesCbc.decrypt(counting(32), counting(16), data)],
  ['aesSiv', (data) => aesSiv.open(counting(64), data, { aad: [counting(5), counting(0)] })],
  ['aesKeyWrap', (data) => aesKeyWrap.unwrap(counting(32), data)],
  ['aesKeyWrapPadded', (data) => aesKeyWrapPadded.unwrap(counting(32), data)],
  ['nea2', (data) => nea2.xor(counting(16), PACKET, data)],
  ...Object.entries({ nea4: nea4.xor, nea5: nea5.xor, nca4: nca4.open, nca5: nca5.open }).map(([name, call]) => [
    name,
    (data) => call(counting(32), { ...PACKET, extraIv: counting(6) }, data),
  ]),
  ['secretbox', (data) => secretbox.open(counting(32), counting(24), data)],
  ['box', (data) => box.open(counting(32), counting(33).subarray(1), counting(24), data)],
  ['sealedBox', (data) => sealedBox.open(counting(32), data)],
  ...[xchacha20Poly1305, secretbox].map((cipher) => [
    `withRandomNonce(${cipher.name})`,
    (data) => withRandomNonce(cipher).open(counting(32), data),
  ]),
  ...STREAM_CIPHERS.map(({ name, cipher }) => [
    name,
    (data) => cipher.xor(longestKey(cipher), counting(cipher.nonceLength), data),
  ]),
  ...[
    ...AEADS.map(({ aead }) => aead),
    aesGcmWith({ tagLength: 12 }),
    aesCcmWith({ nonceLength: 13, tagLength: 16 }),
  ].map((aead) => [
    aead.name,
    (data) => aead.open(longestKey(aead), counting(aead.nonceLength), data, { aad: counting(5) }),
  ]),
  ...CHUNKED.map(({ label, aead, keyLength }) => [
    `chunked ${label}`,
    (data) => open(aead, counting(keyLength), data, { context: 'frozen' }),
  ]),
]);

export async function frozenMismatches(frozen) {
  const mismatches = [];
  for (const [name, { base64, plaintextLength }] of Object.entries(frozen)) {
    const ciphertext = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    if (toHex(await OPENERS[name](ciphertext)) !== toHex(counting(plaintextLength))) mismatches.push(name);
  }
  return mismatches;
}
