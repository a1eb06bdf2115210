// Every function that turns bytes into bytes, in one shape, so that the input rules are tested once.
import { open, seal, withRandomNonce } from 'snowmelt';
import { nca4, nca5, nea2, nea4, nia2, nia4 } from 'snowmelt/5g';
import { aesCbc, aesCmac, aesKeyWrap, aesSiv } from 'snowmelt/aes';
import { blake2b } from 'snowmelt/blake2';
import { box, sealedBox } from 'snowmelt/box';
import { poly1305, xchacha20Poly1305 } from 'snowmelt/chacha';
import { hmac } from 'snowmelt/kdf';
import { secretbox } from 'snowmelt/salsa';
import { createDecryptor, createEncryptor } from 'snowmelt/secretstream';
import { sha256, sha512 } from 'snowmelt/sha2';
import { sha3_256, shake128 } from 'snowmelt/sha3';
import { x25519 } from 'snowmelt/x25519';
import { currentBackend } from '../../src/engine/backends.js';
import { MessageChain } from '../../src/engine/operations/secretstream.js';
import { seeded } from './bytes.js';
import { AEADS, CHUNKED, STREAM_CIPHERS } from './catalogue.js';

const random = seeded(99);
const keyAndNonce = ({ keyLengths, nonceLength }) => [random.bytes(keyLengths.at(-1)), random.bytes(nonceLength)];

/** The options become the packet's own fields. Anything else goes where a batch has no options. */
const asPacket = (aead, method) => (key, nonce, data, options) => {
  const isFields = Object.prototype.toString.call(options) === '[object Object]';
  const packet = Object.assign(Object.create(isFields ? options : {}), { nonce, data });
  return aead.withKey(key)[method]([packet], isFields ? undefined : options)[0];
};

const SECRET_KEY = random.bytes(32);
const BOX_ARGUMENTS = [SECRET_KEY, random.bytes(32), random.bytes(24)];

/** Sealing gives other bytes each time, so its result is opened again. */
const bothWays = (name, { seal, open }, sealingKey, openingKey = sealingKey) => [
  { name: `${name}.seal`, fixed: [sealingKey], call: (...args) => open(openingKey, seal(...args)), takesOut: false },
  {
    name: `${name}.open`,
    fixed: [openingKey],
    call: open,
    input: (_, data) => seal(sealingKey, data),
    takesOut: false,
  },
];

const PACKET = { count: 7, bearer: 1, direction: 0 };
const for128 = (call) => ({ fixed: [random.bytes(16)], call: (key, ...rest) => call(key, PACKET, ...rest) });
/** The shared tests expect a missing nonce to be refused, but `extraIv` is optional. */
const withExtraIv =
  (call) =>
  (key, extraIv, ...rest) =>
    call(key, { ...PACKET, extraIv: extraIv ?? null }, ...rest);
const for256 = (call) => ({ fixed: [random.bytes(32), random.bytes(6)], call: withExtraIv(call) });

const byUpdate = (create) => (data, options) => create().update(data, options).digest();

function pushAndPull(key, ...rest) {
  const { header, push } = createEncryptor(key);
  return createDecryptor(key, header).pull(push(...rest)).data;
}

/** It is 16 bytes longer than `data`. */
function firstMessage(key, header, data) {
  const message = new Uint8Array(data.length + 16);
  new MessageChain(currentBackend(), key, header).seal(0, new Uint8Array(0), data.subarray(1), message);
  return message;
}

/**
 * `call(...fixed, data, options)`, where `fixed` are keys and nonces. `input` makes acceptable data
 * from any bytes, and `takesOut` says whether there is an `out` option.
 */
export const CALLS = [
  ...STREAM_CIPHERS.flatMap(({ name, cipher }) => [
    { name: `${name}.xor`, fixed: keyAndNonce(cipher), call: cipher.xor },
    {
      name: `${name} update`,
      fixed: keyAndNonce(cipher),
      call: (key, nonce, ...rest) => cipher.create(key, nonce).update(...rest),
    },
  ]),
  ...AEADS.flatMap(({ name, aead }) => [
    { name: `${name}.seal`, fixed: keyAndNonce(aead), call: aead.seal },
    { name: `${name}.open`, fixed: keyAndNonce(aead), call: aead.open, input: aead.seal },
    { name: `${name} keyed seal`, fixed: keyAndNonce(aead), call: (key, ...rest) => aead.withKey(key).seal(...rest) },
    { name: `${name} sealMany`, fixed: keyAndNonce(aead), call: asPacket(aead, 'sealMany') },
    { name: `${name} openMany`, fixed: keyAndNonce(aead), call: asPacket(aead, 'openMany'), input: aead.seal },
  ]),
  ...CHUNKED.flatMap(({ aead, keyLength, label }) => [
    {
      name: `seal with ${label}`,
      fixed: [random.bytes(keyLength)],
      call: (key, ...rest) => open(aead, key, seal(aead, key, ...rest)),
      takesOut: false,
    },
    {
      name: `open with ${label}`,
      fixed: [random.bytes(keyLength)],
      call: (...args) => open(aead, ...args),
      input: (...args) => seal(aead, ...args),
      takesOut: false,
    },
  ]),
  { name: 'aesCbc.encrypt', fixed: [random.bytes(24), random.bytes(16)], call: aesCbc.encrypt },
  { name: 'aesCbc.decrypt', fixed: [random.bytes(16), random.bytes(16)], call: aesCbc.decrypt, input: aesCbc.encrypt },
  { name: 'aesSiv.seal', fixed: [random.bytes(64)], call: aesSiv.seal },
  { name: 'aesSiv.open', fixed: [random.bytes(48)], call: aesSiv.open, input: aesSiv.seal },
  { name: 'aesCmac.tag', fixed: [random.bytes(24)], call: aesCmac.tag, takesOut: false },
  {
    name: 'aesKeyWrap.unwrap',
    fixed: [random.bytes(32)],
    call: aesKeyWrap.unwrap,
    // Each byte costs twelve times what it does in the other modes.
    input: (key, data) => aesKeyWrap.wrap(key, data.subarray(0, 400)),
    takesOut: false,
  },
  { name: 'nea2.xor', ...for128(nea2.xor) },
  { name: 'nia2.tag', ...for128(nia2.tag), takesOut: false },
  { name: 'nea4.xor', ...for256(nea4.xor) },
  { name: 'nia4.tag', ...for256(nia4.tag), takesOut: false },
  { name: 'nca5.seal', ...for256(nca5.seal) },
  { name: 'nca4.open', ...for256(nca4.open), input: withExtraIv(nca4.seal) },
  { name: 'poly1305.tag', fixed: [random.bytes(32)], call: poly1305.tag, takesOut: false },
  { name: 'secretbox.seal', fixed: [random.bytes(32), random.bytes(24)], call: secretbox.seal },
  { name: 'secretbox.open', fixed: [random.bytes(32), random.bytes(24)], call: secretbox.open, input: secretbox.seal },
  { name: 'box.seal', fixed: BOX_ARGUMENTS, call: box.seal },
  { name: 'box.open', fixed: BOX_ARGUMENTS, call: box.open, input: box.seal },
  ...bothWays('sealedBox', sealedBox, x25519.publicKey(SECRET_KEY), SECRET_KEY),
  ...[xchacha20Poly1305, secretbox].flatMap((cipher) =>
    bothWays(`withRandomNonce(${cipher.name})`, withRandomNonce(cipher), SECRET_KEY),
  ),
  { name: 'secretstream push', fixed: [SECRET_KEY], call: pushAndPull, takesOut: false },
  {
    name: 'secretstream pull',
    fixed: [SECRET_KEY, random.bytes(24)],
    call: (key, header, ...rest) => createDecryptor(key, header).pull(...rest).data,
    input: firstMessage,
    takesOut: false,
  },
  ...Object.entries({
    'sha256.hash': sha256.hash,
    'sha512 update': byUpdate(sha512.create),
    'blake2b.hash': (data, options) => blake2b.hash(data, 20, options),
    'blake2b update': byUpdate(() => blake2b.create(64)),
    hmac: (...args) => hmac(sha256, SECRET_KEY, ...args),
    'sha3_256.hash': sha3_256.hash,
    'sha3_256.hashMany': (data, options) => sha3_256.hashMany([data, data], options)[1],
    'sha3_256 update': byUpdate(sha3_256.create),
    'shake128.hash': (data, options) => shake128.hash(data, 5000, options),
    'shake128 update': (...args) =>
      shake128
        .create()
        .update(...args)
        .squeeze(9),
  }).map(([name, call]) => ({ name, fixed: [], call, takesOut: false })),
].map(({ input = (...args) => args.at(-1), takesOut = true, ...entry }) => ({
  ...entry,
  takesOut,
  /** Its length is a multiple of 8 if `length` is. */
  sample: (length) => input(...entry.fixed, seeded(length).bytes(length)),
}));
