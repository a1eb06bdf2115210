// One use of every primitive, at lengths that reach each path of each kernel. Objects are used one at
// a time, because a replay keeps the state of the last request only.
import { equalBytes, open, seal } from 'snowmelt';
import { nca4, nca5, nea2, nea4, nea5, nia2, nia4, nia5 } from 'snowmelt/5g';
import { aesCbc, aesCcmWith, aesCmac, aesCtr, aesGcmWith, aesKeyWrap, aesKeyWrapPadded, aesSiv } from 'snowmelt/aes';
import { blake2b } from 'snowmelt/blake2';
import { box } from 'snowmelt/box';
import { poly1305 } from 'snowmelt/chacha';
import { hkdf, hmac } from 'snowmelt/kdf';
import { secretbox } from 'snowmelt/salsa';
import { sha256, sha512 } from 'snowmelt/sha2';
import { sha3_256, shake128 } from 'snowmelt/sha3';
import { x25519 } from 'snowmelt/x25519';
import { currentBackend } from '../../src/engine/backends.js';
import * as mlKem from '../../src/engine/operations/ml-kem.js';
import { MessageChain } from '../../src/engine/operations/secretstream.js';
import { payloadKey } from '../../src/formats/age/payload.js';
import { SSH_CIPHERS } from '../../src/formats/age/ssh/ciphers.js';
import { argon2 } from '../../src/generated/argon2.js';
import { PASS_COUNT, SCRYPT_HALVED, STEP_PERFORM, TURN_COUNT } from '../../src/generated/layout.js';
import { scrypt } from '../../src/generated/scrypt.js';
import { seeded, withBitFlipped } from './bytes.js';
import { AEADS, CHUNKED, STREAM_CIPHERS } from './catalogue.js';
import { expectRefusal } from './expect.js';

const SIZES = [0, 1, 65, 200, 449, 832, 2500];
const { bytes } = seeded(1);

function* streamCipher({ cipher, log2Bytes }) {
  for (const key of new Set([cipher.keyLengths[0], cipher.keyLengths.at(-1)].map(bytes))) {
    const nonce = bytes(cipher.nonceLength);
    for (const size of SIZES) yield cipher.xor(key, nonce, bytes(size));
    const keystream = cipher.create(key, nonce);
    yield keystream;
    if (log2Bytes) yield keystream.seek(2 ** 37 + 5);
    for (const size of [7, 100, 1100]) yield keystream.update(bytes(size));
  }
}

function* authenticated({ aead }) {
  for (const key of aead.keyLengths.map(bytes)) {
    const nonce = bytes(aead.nonceLength);
    for (const size of SIZES) {
      const aad = bytes(size % 700);
      const sealed = aead.seal(key, nonce, bytes(size), { aad });
      yield sealed;
      yield aead.open(key, nonce, sealed, { aad });
      yield expectRefusal(() => aead.open(key, nonce, withBitFlipped(sealed, 0), { aad }), 'AUTH_FAILED');
    }
    const keyed = aead.withKey(key);
    yield keyed;
    yield keyed.seal(nonce, bytes(600));
    yield expectRefusal(() => aead.seal(key, bytes(1), bytes(9)), 'INVALID_ARGUMENT');
  }
}

function* batches({ aead }) {
  const keyed = aead.withKey(bytes(aead.keyLengths.at(-1)));
  yield keyed;
  const sizes = [...SIZES, 1100, ...Array(11).fill(17)];
  const packets = sizes.map((size) => ({ nonce: bytes(aead.nonceLength), data: bytes(size), aad: bytes(size % 50) }));
  const sealed = keyed.sealMany(packets);
  yield sealed;
  yield keyed.openMany(
    packets.map((packet, i) => ({ ...packet, data: i % 3 ? sealed[i] : withBitFlipped(sealed[i], 0) })),
  );
}

function* otherAesModes() {
  for (const key of [16, 24, 32].map(bytes)) {
    const iv = bytes(16);
    for (const size of [0, 15, 100, 700]) {
      const ciphertext = aesCbc.encrypt(key, iv, bytes(size));
      yield ciphertext;
      yield aesCbc.decrypt(key, iv, ciphertext);
    }
    const badlyPadded = aesCbc.encrypt(key, iv, new Uint8Array(16), { padding: 'none' });
    yield expectRefusal(() => aesCbc.decrypt(key, iv, badlyPadded), 'BAD_PADDING');
  }
  for (const nonceLength of [1, 128]) yield aesGcmWith({ nonceLength }).seal(bytes(16), bytes(nonceLength), bytes(600));
  yield aesCtr.xor(bytes(16), new Uint8Array(16).fill(255), bytes(200));
}

function* shortTags() {
  for (const aead of [aesGcmWith({ tagLength: 13 }), aesCcmWith({ nonceLength: 13, tagLength: 6 })]) {
    const [key, packet] = [bytes(16), { nonce: bytes(aead.nonceLength), data: bytes(40) }];
    yield expectRefusal(() => aead.open(key, packet.nonce, packet.data), 'AUTH_FAILED');
    const keyed = aead.withKey(key);
    yield keyed;
    yield keyed.openMany([packet, { ...packet, data: keyed.seal(packet.nonce, packet.data) }]);
  }
}

function* sivAndCmac() {
  for (const [i, size] of [0, 15, 16, 33, 200, 2100].entries()) {
    const [key, aad] = [bytes(32 + 16 * (i % 3)), [bytes(size % 70), bytes(3)].slice(0, i % 3)];
    const sealed = aesSiv.seal(key, bytes(size), { aad });
    yield sealed;
    yield aesSiv.open(key, sealed, { aad });
    yield expectRefusal(() => aesSiv.open(key, withBitFlipped(sealed, 0), { aad }), 'AUTH_FAILED');
    yield aesCmac.tag(key.subarray(key.length / 2), bytes(size % 300));
  }
  yield aesCmac.verify(bytes(16), bytes(20), bytes(16));
}

function* keyWraps() {
  for (const [{ wrap, unwrap }, keyLength, size] of [
    [aesKeyWrap, 16, 16],
    [aesKeyWrapPadded, 24, 5],
    [aesKeyWrapPadded, 32, 19],
  ]) {
    const key = bytes(keyLength);
    const wrapped = wrap(key, bytes(size));
    yield wrapped;
    yield unwrap(key, wrapped);
    yield expectRefusal(() => unwrap(key, withBitFlipped(wrapped, 0)), 'AUTH_FAILED');
  }
}

function* mobile() {
  const packet = { count: 9, bearer: 2, direction: 1 };
  for (const [i, size] of [0, 1, 8, 16, 65, 200, 2100].entries()) {
    const [key, bits] = [bytes(32), 8 * size - (size === 16 ? 0 : i)];
    for (const [nea, nia, keyBytes] of [
      [nea2, nia2, key.subarray(16)],
      [nea4, nia4, key],
      [nea5, nia5, key],
    ]) {
      yield nea.xor(keyBytes, packet, bytes(size), { bits });
      yield nia.tag(keyBytes, packet, bytes(size), { bits });
      if (size === 1) yield nia.verify(keyBytes, packet, bytes(size), bytes(4), { bits, tagLength: 4 });
    }
    const options = { bits, aad: bytes(i * 5), aadBits: i * 39, tagLength: 4 + 2 * i };
    for (const { seal, open } of [nca4, nca5]) {
      const sealed = seal(key, packet, bytes(size), options);
      yield sealed;
      yield open(key, packet, sealed, options);
      yield expectRefusal(() => open(key, packet, withBitFlipped(sealed, 7), options), 'AUTH_FAILED');
    }
  }
}

function* boxes() {
  const [key, nonce] = [bytes(32), bytes(24)];
  for (const size of SIZES) {
    const sealed = secretbox.seal(key, nonce, bytes(size));
    yield sealed;
    yield secretbox.open(key, nonce, sealed);
    yield expectRefusal(() => secretbox.open(key, nonce, withBitFlipped(sealed, 0)), 'AUTH_FAILED');
  }
  yield box.sharedKey(bytes(32), bytes(32));
}

function* hashesAndKeys() {
  for (const size of SIZES) {
    for (const hash of [sha256, sha512]) yield hmac(hash, bytes(size % 150 || 1), bytes(size));
    yield blake2b.hash(bytes(size), 1 + (size % 64), {
      key: size % 60 ? bytes(size % 60) : undefined,
      salt: bytes(16),
    });
  }
  for (const create of [sha256.create, sha512.create, () => blake2b.create(64)])
    yield create().update(bytes(100)).update(bytes(300)).digest();
  yield hkdf(sha256, bytes(32), 70, { salt: bytes(9), info: bytes(9) });
  for (const size of SIZES) yield sha3_256.hash(bytes(size));
  yield sha3_256.create().update(bytes(100)).update(bytes(300)).digest();
  yield shake128.hash(bytes(9), 400);
  yield shake128.hashMany([...SIZES, 9, 2000, 8000].map(bytes), 400);
  yield x25519.sharedSecret(bytes(32), bytes(32));
  yield expectRefusal(() => x25519.sharedSecret(bytes(32), new Uint8Array(32)), 'INVALID_ARGUMENT');
}

function* secretstreamMessages() {
  const [key, header] = [bytes(32), bytes(24)];
  const sealing = new MessageChain(currentBackend(), key, header);
  const messages = SIZES.map((size) => new Uint8Array(size + 17));
  const aads = SIZES.map((size) => bytes(size % 100));
  for (const [i, size] of SIZES.entries()) yield sealing.seal(i % 4, aads[i], bytes(size), messages[i]);
  const opening = new MessageChain(currentBackend(), key, header);
  for (const [i, size] of SIZES.entries()) yield opening.open(aads[i], messages[i], new Uint8Array(size));
  yield opening.open(aads[2], messages[2], new Uint8Array(SIZES[2]));
  yield opening.rekey();
  yield opening.findShortMessage(aads[2], bytes(100), new Uint8Array(83));
}

function* insideAge() {
  const backend = currentBackend();
  const [fileKey, nonce] = [bytes(16), bytes(16)];
  for (const size of SIZES) {
    const [run, sealed] = [{ index: 0, input: bytes(size), endsStream: true }, new Uint8Array(size + 16)];
    yield payloadKey(backend, 'seal', fileKey, nonce).convert(run, sealed);
    yield payloadKey(backend, 'open', fileKey, nonce).convert({ ...run, input: sealed }, new Uint8Array(size));
  }
  for (const size of SIZES) {
    const locked = { key: bytes(32), input: bytes(size), tag: bytes(16), output: new Uint8Array(size) };
    yield SSH_CIPHERS.get('chacha20-poly1305@openssh.com').decrypt(backend, locked);
  }
  const secretKey = mlKem.expandKey(backend, bytes(64));
  yield secretKey;
  const ciphertext = mlKem.encapsulate(backend, mlKem.publicKeyIn(secretKey), bytes(32)).subarray(0, -32);
  yield ciphertext;
  for (const candidate of [ciphertext, withBitFlipped(ciphertext, 0)])
    yield mlKem.decapsulate(backend, secretKey, candidate);
}

/** As far as no secret picks an address, on tables that fit the window. */
function* passwordHashes() {
  for (const [algorithm, variant, tableBytes, turns] of [
    // The first pass.
    [scrypt, 2, 6 * 256, 4],
    [scrypt, 2 + SCRYPT_HALVED, 6 * 256, 4],
    // One lane of Argon2id, for half of the first pass.
    [argon2, 0x2000001, 14 * 1024, 6],
    // All of Argon2i: version 19 with two lanes, and version 16 with one.
    [argon2, 0x1000002, 20 * 1024, 32],
    [argon2, 0x5000001, 10 * 1024, 16],
  ]) {
    yield currentBackend()
      .doorTo(algorithm.family)
      .call(algorithm, variant, (workspace) => {
        const table = bytes(tableBytes);
        workspace.set(PASS_COUNT, 2);
        workspace.set(TURN_COUNT, turns);
        workspace.runThroughWindow(STEP_PERFORM, table, table);
      });
  }
}

function* runsOfChunks() {
  for (const { aead, keyLength } of CHUNKED) {
    const [key, context] = [bytes(keyLength), bytes(300)];
    const sealed = seal(aead, key, bytes(100), { context });
    yield sealed;
    yield open(aead, key, sealed, { context });
    yield expectRefusal(() => open(aead, key, withBitFlipped(sealed, 8 * 60), { context }), 'AUTH_FAILED');
  }
}

/** Yields after each call of the API. */
export function* everyOperation() {
  for (const entry of STREAM_CIPHERS) yield* streamCipher(entry);
  for (const entry of AEADS) yield* authenticated(entry);
  for (const entry of AEADS) yield* batches(entry);
  yield* otherAesModes();
  yield* shortTags();
  yield* sivAndCmac();
  yield* keyWraps();
  yield* mobile();
  yield* boxes();
  yield* hashesAndKeys();
  yield* secretstreamMessages();
  yield* insideAge();
  yield* passwordHashes();
  yield* runsOfChunks();
  for (const size of SIZES) {
    yield poly1305.tag(bytes(32), bytes(size));
    yield poly1305.verify(bytes(32), bytes(size), bytes(16));
    yield equalBytes(bytes(size), bytes(size));
  }
}
