// What every platform must do with the installed package. It uses no global that Jest's jsdom lacks.
import {
  backend,
  equalBytes,
  OpenStream,
  open,
  openSeekable,
  randomBytes,
  readAll,
  readBlob,
  resumeSeal,
  SealStream,
  seal,
  sealSeekable,
} from 'snowmelt';
import { aesGcm } from 'snowmelt/aes';
import * as age from 'snowmelt/age';
import { chacha20Poly1305 } from 'snowmelt/chacha';
import { sha3_256 } from 'snowmelt/sha3';
import { x25519 } from 'snowmelt/x25519';
import { ed25519, rsa, tagged } from '../fixtures/age-keys.json';
import frozen from '../fixtures/frozen.json';
import { hex, seeded, toHex, withBitFlipped } from '../support/bytes.js';
import { AEADS } from '../support/catalogue.js';
import { counting, frozenMismatches } from '../support/frozen.js';
import { byHand } from '../support/streams.js';

/** Long enough for the widest kernels. The tests compare it with the digest from their own backend. */
export function digestOfLongMessages() {
  const data = seeded(1).bytes(50_001);
  const sealed = AEADS.map(({ aead }) => aead.seal(counting(aead.keyLengths.at(-1)), counting(aead.nonceLength), data));
  return toHex(x25519.publicKey(sha3_256.hash(hex(sha3_256.hashMany(sealed).map(toHex).join('')))));
}

/** Needs no streams, randomness or TextEncoder. */
export async function primitives() {
  const entries = Object.entries(frozen).filter(([name]) => !/^(chunked|secretstream|age|stored)/.test(name));
  return {
    backend: backend(),
    faults: await frozenMismatches(Object.fromEntries(entries)),
    digest: digestOfLongMessages(),
  };
}

export async function everything() {
  const [key, data] = [randomBytes(32), randomBytes(700_000)];
  const sealed = (await byHand(new SealStream(chacha20Poly1305, key), data)).bytes;
  const damaged = await byHand(new OpenStream(chacha20Poly1305, key), withBitFlipped(sealed, 8 * 40_000));
  const reader = await openSeekable(chacha20Poly1305, key, sealed);
  const { identity, recipient } = age.generateIdentity({ postQuantum: true });
  const armored = (await byHand(new age.EncryptStream({ recipients: recipient, armor: true }), data)).bytes;
  const locked = await age.encrypt(data, { passphrase: 'é', workFactor: 12 });
  const lockedReader = await openSeekable(aesGcm, key, seal(aesGcm, key, locked));
  // Long enough for threads. Workers take a moment to start, so the first cipher comes again.
  const long = randomBytes(backend() === 'js' ? 9 : 4_000_000);
  const viaThreads = [];
  for (const aead of [chacha20Poly1305, aesGcm, chacha20Poly1305]) {
    const file = (await byHand(new SealStream(aead, key), long)).bytes;
    viaThreads.push(open(aead, key, file), (await byHand(new OpenStream(aead, key), file)).bytes);
  }
  const upload = await resumeSeal(aesGcm, key, data, (await sealSeekable(aesGcm, key, data)).token);
  const toOthers = await age.encrypt(key, { recipients: [tagged[0], rsa.line, ed25519.line] });
  const unlocked = await age.unlockIdentities(ed25519.cbc, { passphrase: 'pässword' });
  const results = {
    upload: [open(aesGcm, key, await upload.read(0, upload.size)), data],
    rsa: [await age.decrypt(toOthers, { identities: rsa.plain }), key],
    ed25519: [await age.decrypt(toOthers, { identities: unlocked }), key],
    threads: [viaThreads.find((bytes) => !equalBytes(bytes, long)) ?? long, long],
    stream: [(await byHand(new OpenStream(chacha20Poly1305, key), sealed)).bytes, data],
    damage: [damaged.error?.code === 'AUTH_FAILED' ? damaged.bytes : key, data.subarray(0, 32_768)],
    blob: [await age.decrypt(await readBlob(lockedReader.stream()), { passphrase: 'é' }), data],
    range: [await readAll(reader.stream(99_999, 9)), data.subarray(99_999, 100_008)],
    armor: [await age.decrypt(armored, { identities: identity }), data],
    passphrase: [(await byHand(new age.DecryptStream({ passphrase: 'é' }), locked)).bytes, data],
  };
  const faults = Object.keys(results).filter((name) => !equalBytes(...results[name]));
  return { ...(await primitives()), faults: [...faults, ...(await frozenMismatches(frozen))] };
}

/** The report as JSON, or the error. */
export const report = (run = everything) =>
  run().then(JSON.stringify, (error) => JSON.stringify({ code: error.code, message: `${error}` }));
