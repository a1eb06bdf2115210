// Every cipher, with the outside library that vouches for it. The shared tests run over these tables.
import { snow5g } from 'snowmelt/5g';
import { aegis128L, aegis128LLongTag, aegis256, aegis256LongTag } from 'snowmelt/aegis';
import { aesCcmWith, aesCtr, aesGcm, aesGcmSiv, aesGcmWith } from 'snowmelt/aes';
import * as chacha from 'snowmelt/chacha';
import * as salsa from 'snowmelt/salsa';
import { snowV, snowVGcm } from 'snowmelt/snow-v';
import { sosemanuk } from 'snowmelt/sosemanuk';
import { concat } from './bytes.js';

const littleEndianWord = (bytes) => BigInt(new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true));

const original = (rounds, oracle = 'cryptopp.chacha') => ({
  oracle,
  toArguments: ({ key, nonce, data, block }) => [key, nonce, data, rounds, block],
  log2Bytes: 70,
});

/** RFC 8439's first nonce word is the original layout's high counter word. */
const reducedRfc = (rounds) => ({
  oracle: 'cryptopp.chacha',
  toArguments: ({ key, nonce, data, block }) => [
    key,
    nonce.subarray(4),
    data,
    rounds,
    (littleEndianWord(nonce) << 32n) + block,
  ],
  // Crypto++ seeks by a 64-bit byte count, which leaves 26 bits for that word.
  fitNonce: (nonce) => concat(nonce.subarray(0, 3), [Uint8Array.of(nonce[3] & 3)], nonce.subarray(4)),
  log2Bytes: 38,
});

const withBlock = ({ key, nonce, data, block }) => [key, nonce, data, block];

/** `block` counts 64 bytes of keystream. A cipher that seeks has `log2Bytes`, the size of its keystream. */
export const STREAM_CIPHERS = [
  { cipher: chacha.chacha20, oracle: 'openssl.chacha20', toArguments: withBlock, log2Bytes: 38 },
  { cipher: chacha.chacha12, ...reducedRfc(12) },
  { cipher: chacha.chacha8, ...reducedRfc(8) },
  { cipher: chacha.chacha20Original, ...original(20) },
  { cipher: chacha.chacha12Original, ...original(12) },
  { cipher: chacha.chacha8Original, ...original(8) },
  { cipher: chacha.xchacha20, oracle: 'sodium.xchacha20', toArguments: withBlock, log2Bytes: 70 },
  { cipher: aesCtr, oracle: 'openssl.aesCtr', toArguments: withBlock, log2Bytes: 70 },
  { cipher: snowV, oracle: 'ipsec.snowV', toArguments: withBlock },
  { cipher: snow5g, oracle: 'model.snow5g', toArguments: withBlock },
  { cipher: sosemanuk, oracle: 'cryptopp.sosemanuk', toArguments: withBlock },
  { cipher: salsa.salsa20, ...original(20, 'cryptopp.salsa') },
  { cipher: salsa.salsa12, ...original(12, 'cryptopp.salsa') },
  { cipher: salsa.salsa8, ...original(8, 'cryptopp.salsa') },
  { cipher: salsa.xsalsa20, ...original(20, 'cryptopp.xsalsa') },
].map((entry) => ({ name: entry.cipher.name, ...entry }));

export const AEADS = [
  { aead: chacha.chacha20Poly1305, oracle: 'openssl.chacha20poly1305' },
  { aead: chacha.xchacha20Poly1305, oracle: 'sodium.xchacha20poly1305' },
  { aead: aesGcm, oracle: 'openssl.aesGcm' },
  { aead: aesGcmWith({ nonceLength: 16 }), oracle: 'openssl.aesGcm' },
  { aead: aesGcmSiv, oracle: 'pyca.aesGcmSiv' },
  { aead: aesCcmWith({ nonceLength: 12, tagLength: 8 }), oracle: 'openssl.aesCcm8' },
  { aead: snowVGcm, oracle: 'ipsec.snowVGcm' },
  { aead: aegis128L, oracle: 'pyaegis.aegis128l' },
  { aead: aegis256, oracle: 'pyaegis.aegis256' },
  { aead: aegis128LLongTag, oracle: 'sodium.aegis128l' },
  { aead: aegis256LongTag, oracle: 'sodium.aegis256' },
].map((entry) => ({ name: entry.aead.name, ...entry }));

/** What `SealStream` takes. */
export const CHUNKED = [
  { aead: chacha.chacha20Poly1305, keyLength: 32, label: 'AEAD_CHACHA20_POLY1305' },
  { aead: aesGcm, keyLength: 16, label: 'AEAD_AES_128_GCM' },
  { aead: aesGcm, keyLength: 32, label: 'AEAD_AES_256_GCM' },
  { aead: snowVGcm, keyLength: 32, label: 'X_SNOW_V_GCM', reference: 'ipsec.chunked' },
  { aead: aegis128L, keyLength: 16, label: 'AEAD_AEGIS128L', reference: 'pyaegis.chunked128l' },
  { aead: aegis256, keyLength: 32, label: 'AEAD_AEGIS256', reference: 'pyaegis.chunked256' },
];

/** Past two of the widest batches, which are 1,024 bytes, then around the sizes where the work is cut up. */
export const LENGTHS = [
  ...Array.from({ length: 2200 }, (_, i) => i),
  ...[4096, 16384, 32768].flatMap((size) => [-17, -1, 0, 1, 16, 65].map((extra) => size + extra)),
  100_003,
];
