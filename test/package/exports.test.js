import { expect, test } from 'vitest';
import { ENTRIES } from '../../scripts/lib/entries.js';
import { ROOT } from '../../scripts/lib/shell.js';
import { shell } from '../support/install.js';

/** A name may be added here, and never taken away. */
const EXPORTS = {
  snowmelt:
    'CipherStream OpenStream SealStream SnowmeltError backend backends equalBytes httpSource open openSeekable openedSize randomBytes rangeResponse readAll readBlob resumeSeal seal sealSeekable sealedSize threads useBackend useThreads withRandomNonce',
  'snowmelt/chacha':
    'chacha12 chacha12Original chacha20 chacha20Original chacha20Poly1305 chacha8 chacha8Original poly1305 xchacha20 xchacha20Poly1305',
  'snowmelt/aes': 'aesCbc aesCcmWith aesCmac aesCtr aesGcm aesGcmSiv aesGcmWith aesKeyWrap aesKeyWrapPadded aesSiv',
  'snowmelt/aegis': 'aegis128L aegis128LLongTag aegis256 aegis256LongTag',
  'snowmelt/snow-v': 'snowV snowVGcm',
  'snowmelt/5g': 'nca4 nca5 nea2 nea4 nea5 nia2 nia4 nia5 snow5g',
  'snowmelt/sosemanuk': 'sosemanuk',
  'snowmelt/salsa': 'salsa12 salsa20 salsa8 secretbox xsalsa20',
  'snowmelt/sha2': 'sha256 sha512',
  'snowmelt/blake2': 'blake2b',
  'snowmelt/kdf': 'argon2d argon2i argon2id deriveFromKey hashPassword hkdf hmac needsRehash scrypt verifyPassword',
  'snowmelt/box': 'box sealedBox sessionKeys',
  'snowmelt/sha3': 'sha3_224 sha3_256 sha3_384 sha3_512 shake128 shake256',
  'snowmelt/x25519': 'x25519',
  'snowmelt/x-wing': 'xWing',
  'snowmelt/age':
    'DecryptStream EncryptStream RewrapStream decrypt encrypt encryptSeekable encryptedSize generateIdentity identityFromSeed inspect openSeekable parseKeyFile protectedIdentity recipientOf resumeEncrypt rewrap unlockIdentities',
  'snowmelt/age/plugins': 'pluginIdentity pluginRecipient',
  'snowmelt/secretstream': 'DecryptStream EncryptStream createDecryptor createEncryptor',
  'snowmelt/fallback': '',
  'snowmelt/node': 'fileSource saveFile toDuplex transformFile',
};

test('every entry point is listed', () => {
  expect(Object.keys(EXPORTS)).toHaveLength(Object.keys(ENTRIES).length);
});

test.each(Object.entries(EXPORTS))('%s exports what it promises and no more', (path, names) => {
  for (const flag of ['', '--no-experimental-require-module']) {
    expect(
      shell(ROOT, `node ${flag} --input-type=commonjs -p "Object.keys(require('${path}')).sort().join(' ')"`).trim(),
    ).toBe(names);
  }
});
