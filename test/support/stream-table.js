// Every stream, in one shape, so that the rules that they share are tested once.
import { CipherStream, OpenStream, open, SealStream, seal } from 'snowmelt';
import { CHUNKED, STREAM_CIPHERS } from './catalogue.js';

const same = (_key, bytes) => bytes;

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
