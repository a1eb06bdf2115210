// One use of every primitive, at lengths that reach each path of each kernel. Objects are used one at
// a time, because a replay keeps the state of the last request only.
import { equalBytes, open, seal } from 'snowmelt';
import { aesCbc, aesCtr } from 'snowmelt/aes';
import { poly1305 } from 'snowmelt/chacha';
import { secretbox } from 'snowmelt/salsa';
import { sha3_256, shake128 } from 'snowmelt/sha3';
import { x25519 } from 'snowmelt/x25519';
import { currentBackend } from '../../src/engine/backends.js';
import * as mlKem from '../../src/engine/operations/ml-kem.js';
import { MessageChain } from '../../src/engine/operations/secretstream.js';
import { SCRYPT_R, STEP_PERFORM, TURN_COUNT } from '../../src/generated/layout.js';
import { scryptFill } from '../../src/generated/scrypt.js';
import { hmac } from '../../src/hashes/hmac.js';
import { SHA256 } from '../../src/hashes/sha256.js';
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
  yield aesCtr.xor(bytes(16), new Uint8Array(16).fill(255), bytes(200));
}

function* boxes() {
  const [key, nonce] = [bytes(32), bytes(24)];
  for (const size of SIZES) {
    const sealed = secretbox.seal(key, nonce, bytes(size));
    yield sealed;
    yield secretbox.open(key, nonce, sealed);
    yield expectRefusal(() => secretbox.open(key, nonce, withBitFlipped(sealed, 0)), 'AUTH_FAILED');
  }
}

function* hashesAndKeys() {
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
  for (const [i, size] of SIZES.entries()) yield sealing.seal(i % 4, bytes(size), messages[i]);
  const opening = new MessageChain(currentBackend(), key, header);
  for (const [i, size] of SIZES.entries()) yield opening.open(messages[i], new Uint8Array(size));
  yield opening.open(messages[2], new Uint8Array(SIZES[2]));
}

function* insideAge() {
  const backend = currentBackend();
  for (const size of SIZES) yield hmac(backend, SHA256, bytes(size % 100), [bytes(size)]);
  const secretKey = mlKem.expandKey(backend, bytes(64));
  yield secretKey;
  const ciphertext = mlKem.encapsulate(backend, mlKem.publicKeyIn(secretKey), bytes(32)).subarray(0, -32);
  yield ciphertext;
  for (const candidate of [ciphertext, withBitFlipped(ciphertext, 0)])
    yield mlKem.decapsulate(backend, secretKey, candidate);

  // scrypt's first loop, on a table that fits the window. Its second loop picks addresses by secrets.
  yield backend.doorTo(scryptFill.family).call(scryptFill, 0, (workspace) => {
    const table = bytes(5 * 256);
    workspace.set(SCRYPT_R, 2);
    workspace.set(TURN_COUNT, 4);
    workspace.runThroughWindow(STEP_PERFORM, table, table);
  });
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
  yield* boxes();
  yield* hashesAndKeys();
  yield* secretstreamMessages();
  yield* insideAge();
  yield* runsOfChunks();
  for (const size of SIZES) {
    yield poly1305.tag(bytes(32), bytes(size));
    yield poly1305.verify(bytes(32), bytes(size), bytes(16));
    yield equalBytes(bytes(size), bytes(size));
  }
}
