// Every stream, in one shape, so that the rules that they share are tested once.
import { CipherStream, OpenStream, open, SealStream, seal } from 'snowmelt';
import * as age from 'snowmelt/age';
import * as secretstream from 'snowmelt/secretstream';
import { CHUNKED, STREAM_CIPHERS } from './catalogue.js';
import { ageOpen, ageSeal, identityFor, recipientFor, secretstreamOpen, secretstreamSeal } from './formats.js';

const same = (_key, bytes) => bytes;

/** Options that are no plain object stay as they are, for the library to refuse. */
const withOptions = (own, options = {}) => (options.constructor === Object ? { ...own, ...options } : options);

const chunkSize = 20_000;

const bothWays = (name, encrypting, decrypting, sealBytes, openBytes) => [
  { name: `${name} EncryptStream`, keyLength: 32, seals: true, make: encrypting, input: same, plaintext: openBytes },
  { name: `${name} DecryptStream`, keyLength: 32, make: decrypting, input: sealBytes, plaintext: same },
];

/**
 * For a plaintext, `input(key, plaintext)` is what the stream takes, and `plaintext(key, output)`
 * recovers it from what the stream gave, or throws. `seals` marks a stream that writes a final chunk.
 */
export const STREAMS = [
  ...CHUNKED.flatMap(({ aead, keyLength, label }) => [
    {
      name: `SealStream with ${label}`,
      keyLength,
      seals: true,
      make: (...args) => new SealStream(aead, ...args),
      input: same,
      plaintext: (...args) => open(aead, ...args),
    },
    {
      name: `OpenStream with ${label}`,
      keyLength,
      make: (...args) => new OpenStream(aead, ...args),
      input: (...args) => seal(aead, ...args),
      plaintext: same,
    },
  ]),
  ...[false, true].flatMap((armor) =>
    bothWays(
      armor ? 'armored' : 'age',
      (key, options) => new age.EncryptStream(withOptions({ recipients: recipientFor(key), armor }, options)),
      (key, options) => new age.DecryptStream(withOptions({ identities: identityFor(key) }, options)),
      (key, data) => ageSeal(key, data, armor),
      ageOpen,
    ),
  ),
  ...bothWays(
    'secretstream',
    (key, options) => new secretstream.EncryptStream(key, withOptions({ chunkSize }, options)),
    (key, options) => new secretstream.DecryptStream(key, withOptions({ chunkSize }, options)),
    (key, data) => secretstreamSeal(key, data, chunkSize),
    (key, data) => secretstreamOpen(key, data, chunkSize),
  ),
  ...STREAM_CIPHERS.filter(({ name }) => !/\d(Original)?$/.test(name) || /^(chacha|salsa)20$/.test(name)).map(
    ({ name, cipher }) => {
      const nonce = new Uint8Array(cipher.nonceLength);
      return {
        name: `CipherStream with ${name}`,
        keyLength: 32,
        make: (key, options) => new CipherStream(cipher, key, nonce, options),
        input: same,
        plaintext: (key, output) => cipher.xor(key, nonce, output),
      };
    },
  ),
];
