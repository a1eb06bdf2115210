// Expected values from OpenSSL, through node:crypto. Arguments are Buffers, and numbers are big-endian.
import {
  createCipheriv,
  createDecipheriv,
  createHash,
  createHmac,
  createPrivateKey,
  createPublicKey,
  diffieHellman,
  hkdfSync,
  scryptSync,
} from 'node:crypto';

const number = (bytes) => BigInt(`0x0${bytes.toString('hex')}`);

function sealed(cipher, key, nonce, data, aad, tagLength = Buffer.of(16)) {
  const sealer = createCipheriv(cipher, key, nonce, { authTagLength: Number(number(tagLength)) });
  sealer.setAAD(aad, { plaintextLength: data.length });
  return Buffer.concat([sealer.update(data), sealer.final(), sealer.getAuthTag()]);
}

function hkdfExpand(key, info, length) {
  const blocks = [];
  while (64 * blocks.length < length) {
    const message = Buffer.concat([...blocks.slice(-1), info, Buffer.of(blocks.length + 1)]);
    blocks.push(createHmac('sha512', key).update(message).digest());
  }
  return Buffer.concat(blocks).subarray(0, length);
}

/** Chunked encryption, straight from its specification: the header, and the AEAD's arguments for each chunk. */
export function planChunks(nonceLength, label, key, salt, context, data, firstIndex) {
  const info = Buffer.concat([Buffer.from(`c2sp.org/chunked-encryption@v1+${label}\0`), salt, context]);
  const derived = hkdfExpand(key, info, key.length + nonceLength + 32);
  const baseNonce = number(derived.subarray(key.length, -32));
  const chunks = [];
  for (let at = 0, index = number(firstIndex); at <= data.length; at += 16384, index++) {
    const nonce = Buffer.from((baseNonce ^ index).toString(16).padStart(2 * nonceLength, '0'), 'hex');
    chunks.push([derived.subarray(0, key.length), nonce, data.subarray(at, at + 16384), Buffer.alloc(0)]);
  }
  return { header: Buffer.concat([salt, derived.subarray(-32)]), chunks };
}

const aes = (key, mode) => `aes-${8 * key.length}-${mode}`;
const aesGcm = (key, ...rest) => sealed(aes(key, 'gcm'), key, ...rest);
/** OpenSSL takes an empty message with no address for a call that only sets the length. */
const aesCcm = (key, nonce, data, ...rest) =>
  sealed(aes(key, 'ccm'), key, nonce, Buffer.concat([data, key]).subarray(0, data.length), ...rest);
const keyWrap = (mode, check) => (key, data) =>
  createCipheriv(`id-aes${8 * key.length}-${mode}`, key, Buffer.from(check, 'hex')).update(data);
const chachaPoly = (...args) => sealed('chacha20-poly1305', ...args);

/** A refusal is all zeros. */
function x25519(secretKey, point) {
  const der = (prefix, key) => ({ key: Buffer.concat([Buffer.from(prefix, 'hex'), key]), format: 'der' });
  const privateKey = createPrivateKey({ ...der('302e020100300506032b656e04220420', secretKey), type: 'pkcs8' });
  const publicKey = createPublicKey({ ...der('302a300506032b656e032100', point), type: 'spki' });
  try {
    return diffieHellman({ privateKey, publicKey });
  } catch {
    return Buffer.alloc(32);
  }
}

export const NODE_CRYPTO = {
  'openssl.x25519': x25519,
  'openssl.hash': (name, data, length) =>
    createHash(`${name}`, { outputLength: Number(number(length)) })
      .update(data)
      .digest(),
  'openssl.aesCtr': (key, nonce, data, block) => {
    const counter = BigInt.asUintN(128, number(nonce) + 4n * number(block));
    return createCipheriv(aes(key, 'ctr'), key, Buffer.from(counter.toString(16).padStart(32, '0'), 'hex')).update(
      data,
    );
  },
  'openssl.aesCbc': (key, iv, data) => {
    const cipher = createCipheriv(aes(key, 'cbc'), key, iv);
    return Buffer.concat([cipher.update(data), cipher.final()]);
  },
  'openssl.aesGcm': aesGcm,
  'openssl.aesBlock': (key, block) => createCipheriv(aes(key, 'ecb'), key, null).update(block),
  'openssl.aesInverseBlock': (key, block) =>
    createDecipheriv(aes(key, 'ecb'), key, null).setAutoPadding(false).update(block),
  'openssl.aesCcm': aesCcm,
  'openssl.aesCcm8': (...args) => aesCcm(...args, Buffer.of(8)),
  'openssl.aesKeyWrap': keyWrap('wrap', 'a6a6a6a6a6a6a6a6'),
  'openssl.aesKeyWrapPadded': keyWrap('wrap-pad', 'a65959a6'),
  'openssl.aesKeyWrapFrom': (key, data, check) => keyWrap('wrap', check.toString('hex'))(key, data),
  'openssl.chacha20': (key, nonce, data, block) => {
    const counter = Buffer.alloc(4);
    counter.writeUInt32LE(Number(number(block)));
    return createCipheriv('chacha20', key, Buffer.concat([counter, nonce])).update(data);
  },
  'openssl.chacha20poly1305': chachaPoly,
  'openssl.hmac': (name, key, data) => createHmac(`${name}`, key).update(data).digest(),
  'openssl.scrypt': (password, salt, ...cost) => {
    const [length, N, r, p] = cost.map((bytes) => Number(number(bytes)));
    return scryptSync(password, salt, length, { N, r, p });
  },
  'openssl.hkdf': (name, secret, salt, info, length) =>
    Buffer.from(hkdfSync(`${name}`, secret, salt, info, Number(number(length)))),
  'openssl.hkdfExpand': (key, info, length) => hkdfExpand(key, info, Number(number(length))),
  'openssl.chunked': (label, ...rest) => {
    const { header, chunks } = planChunks(12, label, ...rest);
    return Buffer.concat([header, ...chunks.map((args) => (label.includes('AES') ? aesGcm : chachaPoly)(...args))]);
  },
};
