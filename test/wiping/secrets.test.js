// After any call or stream, however it ends, no array of the library's holds a key, a state or plaintext.
// `npm run check:wipes` takes each wipe out in turn, and requires that a test here fails.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  CipherStream,
  OpenStream,
  open,
  openSeekable,
  readAll,
  readBlob,
  SealStream,
  seal,
  useBackend,
  useThreads,
} from 'snowmelt';
import { nca4, nca5, nea2, nia2, nia4 } from 'snowmelt/5g';
import { aesCbc, aesGcm, aesGcmSiv, aesKeyWrapPadded, aesSiv } from 'snowmelt/aes';
import * as age from 'snowmelt/age';
import { chacha20 } from 'snowmelt/chacha';
import { hmac } from 'snowmelt/kdf';
import { saveFile, transformFile } from 'snowmelt/node';
import { secretbox } from 'snowmelt/salsa';
import * as secretstream from 'snowmelt/secretstream';
import { sha256 } from 'snowmelt/sha2';
import { sha3_256, shake128 } from 'snowmelt/sha3';
import { afterAll, afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { Workspace } from '../../src/engine/workspace.js';
import { fromBech32, toBech32 } from '../../src/formats/age/keys/bech32.js';
import { ArraySink } from '../../src/streams/array-sink.js';
import { Known, watchArrays } from '../support/array-watch.js';
import { BACKENDS } from '../support/backends.js';
import { seeded, withBitFlipped } from '../support/bytes.js';
import { restoreThreads, sendEverything, shuffleRuns, useUnnamedWasm } from '../support/executors.js';
import { rejection } from '../support/expect.js';
import { faults } from '../support/fake-workers.js';
import { expectNoLeak, LENGTH, secretsFrom } from '../support/leaks.js';
import { pause, sourceOf } from '../support/streams.js';

const NONCE = new Uint8Array(24);
const folder = mkdtempSync(join(tmpdir(), 'snowmelt-'));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(restoreThreads);

/** Sets a spare bit in a key's last digit, and mends its checksum, which is linear. */
function withStrayBit(key) {
  const alphabet = 'qpzry9x8gf2tvdw0s3jn54khce6mua7l';
  const digitsOf = (text) => [...text.slice(-58)].map((character) => alphabet.indexOf(character));
  // 35 bytes have 56 digits and no spare bits, and leading zeros do not change a checksum's difference.
  const change = Buffer.alloc(35);
  change[34] = 1;
  const [plain, changed] = [Buffer.alloc(35), change].map((bytes) => digitsOf(toBech32('a', bytes)));
  return (
    key.slice(0, -58) +
    digitsOf(key)
      .map((digit, i) => alphabet[digit ^ plain[i] ^ changed[i]])
      .join('')
  );
}

function caught(act) {
  expect(act).toThrow();
}

test('the watch finds a secret that is left, and not one that is wiped', async () => {
  const { key } = secretsFrom(1);
  let mac;
  const { leaks } = await watchArrays(1, () => {
    mac = hmac(sha256, key, NONCE);
  });
  expect(leaks(new Known()).some(({ bytes }) => bytes.buffer === mac.buffer)).toBe(true);
  mac.fill(0);
  expect(leaks(new Known()).some(({ bytes }) => bytes.buffer === mac.buffer)).toBe(false);
});

describe.each([...new Set([BACKENDS[0], 'wasm'])])('synchronous calls on %s', (backend) => {
  beforeEach(() => useBackend(backend));

  test('objects that are destroyed', () =>
    expectNoLeak(({ key, data }) => (mine) => {
      for (const object of [
        chacha20.create(key, NONCE.subarray(12)),
        aesGcm.withKey(key),
        sha3_256.create().update(key),
        shake128.create().update(key),
      ])
        object.destroy();
      mine(sha3_256.create().update(data).digest());
    }));

  test('overlapping memory, padding and forgeries', () =>
    expectNoLeak(({ key, data }) => {
      const [iv, nonce] = [NONCE.subarray(8), NONCE.subarray(12)];
      const padded = aesCbc.encrypt(key, iv, data.subarray(0, 31));
      const boxes = [0, 1].map(() => secretbox.seal(key, NONCE, data));
      const forgedBox = withBitFlipped(boxes[0], 0);
      const forged = withBitFlipped(aesGcm.seal(key, nonce, data), 0);
      return (mine) => {
        chacha20.xor(key, nonce, boxes[1].subarray(1), { out: boxes[1] });
        mine(aesCbc.decrypt(key, iv, padded));
        secretbox.open(key, NONCE, boxes[0], { out: boxes[0] });
        caught(() => secretbox.open(key, NONCE, forgedBox));
        caught(() => aesGcm.open(key, nonce, forged));
      };
    }));

  test('the modes that take a copy, or decrypt before they can verify', () =>
    expectNoLeak(({ key, data }) => {
      const shared = new Uint8Array(new SharedArrayBuffer(data.length));
      shared.set(data);
      const wrapped = aesKeyWrapPadded.wrap(key, data.subarray(0, 37));
      const forged = [wrapped, aesSiv.seal(key, data), aesGcmSiv.seal(key, NONCE.subarray(12), data)].map((bytes) =>
        withBitFlipped(bytes, 8 * 20),
      );
      return (mine) => {
        mine(aesSiv.seal(key, shared));
        mine(aesKeyWrapPadded.unwrap(key, wrapped));
        caught(() => aesKeyWrapPadded.unwrap(key, forged[0]));
        caught(() => aesSiv.open(key, forged[1]));
        caught(() => aesGcmSiv.open(key, NONCE.subarray(12), forged[2]));
        vi.spyOn(Workspace.prototype, 'run').mockImplementationOnce(() => {
          throw new RangeError('cut off');
        });
        caught(() => aesKeyWrapPadded.wrap(key, key));
        vi.restoreAllMocks();
      };
    }));

  test("5G's algorithms, on shared memory and on a forgery", () =>
    expectNoLeak(({ key, data }) => {
      const shared = new Uint8Array(new SharedArrayBuffer(data.length));
      shared.set(data);
      const [packet, options] = [{ count: 1, bearer: 2, direction: 0 }, { bits: 8 * data.length - 3 }];
      const forged = withBitFlipped(nca5.seal(key, packet, data, options), 0);
      return (mine) => {
        mine(nea2.xor(key.subarray(16), packet, shared, options));
        mine(nia2.tag(key.subarray(16), packet, shared, options));
        mine(nia4.tag(key, packet, shared, options));
        mine(nca4.seal(key, packet, shared, options));
        caught(() => nca5.open(key, packet, forged, options));
      };
    }));

  test('batches whose results wait for the last packet', () =>
    expectNoLeak(({ key, data }) => {
      const nonce = NONCE.subarray(12);
      const packets = [1000, 20_000, 1000].map((length) => ({
        nonce,
        data: aesGcm.seal(key, nonce, data.subarray(0, length)),
        out: new Uint8Array(length),
      }));
      return () => {
        const keyed = aesGcm.withKey(key);
        keyed.openMany(packets);
        keyed.destroy();
      };
    }));

  test('seal and open', () =>
    expectNoLeak(({ key, data }, publish) => {
      const sealed = publish(seal(aesGcm, key, data));
      const forged = withBitFlipped(sealed, 8 * sealed.length - 1);
      const wrongKey = withBitFlipped(key, 0);
      return (mine) => {
        mine(publish(seal(aesGcm, key, data)));
        mine(open(aesGcm, key, sealed));
        caught(() => open(aesGcm, key, forged));
        caught(() => open(aesGcm, wrongKey, sealed));
      };
    }));

  test("age's keys, as text", () =>
    expectNoLeak(({ identity, hybrid, passphrase }, publish) => {
      const utf16 = Buffer.from(`\ufeff${identity}`, 'utf16le');
      const strayBits = withStrayBit(identity);
      const plugin = toBech32('age-plugin-x-', fromBech32(identity).bytes);
      return () => {
        for (const postQuantum of [false, true]) publish(age.generateIdentity({ postQuantum }).recipient);
        age.recipientOf(utf16);
        expect(() => age.recipientOf(strayBits)).toThrow(/stray bits/);
        age.encryptedSize(1, { passphrase });
        caught(() => new age.DecryptStream({ identities: [identity, hybrid, plugin, strayBits] }));
      };
    }));
});

const EXECUTORS = {
  'the calling thread': () => [useBackend(BACKENDS[0]), useThreads(0)],
  ...(BACKENDS[0] !== 'wasm' && { 'native threads': () => useBackend(BACKENDS[0]) }),
  'Web Workers': () => useBackend('wasm'),
  'Web Workers that take no run': () => [useBackend('wasm'), Object.assign(faults, { refusesRuns: true })],
  WebCrypto: useUnnamedWasm,
};

const ageFormat = (name, lockFor, keysFor) => ({
  name,
  sealing: (secrets, options) => new age.EncryptStream({ ...lockFor(secrets), ...options }),
  opening: (secrets, options) => new age.DecryptStream({ ...keysFor(secrets), ...options }),
  encrypt: (secrets, data, options) => age.encrypt(data, { ...lockFor(secrets), ...options }),
  decrypt: (secrets, file, options) => age.decrypt(file, { ...keysFor(secrets), ...options }),
  seekable: name === 'armor' ? undefined : (secrets, source) => age.openSeekable(source, keysFor(secrets)),
});

/** Longer than a block of SHA-256, so that HMAC hashes it first. */
const long = (passphrase) => passphrase.repeat(3);

const FORMATS = [
  {
    name: 'chunked',
    sealing: ({ key }, options) => new SealStream(aesGcm, key, options),
    opening: ({ key }, options) => new OpenStream(aesGcm, key, options),
    seekable: ({ key }, source) => openSeekable(aesGcm, key, source),
  },
  ageFormat(
    'X25519',
    ({ identity }) => ({ recipients: age.recipientOf(identity) }),
    ({ identity }) => ({ identities: identity }),
  ),
  ageFormat(
    'armor',
    ({ hybrid }) => ({ recipients: age.recipientOf(hybrid), armor: true }),
    ({ hybrid }) => ({ identities: hybrid }),
  ),
  ageFormat(
    'passphrase',
    ({ passphrase }) => ({ passphrase: long(passphrase), workFactor: 2 }),
    ({ passphrase }) => ({ passphrase: long(passphrase) }),
  ),
  {
    name: 'secretstream',
    sealing: ({ key }, options) => new secretstream.EncryptStream(key, { chunkSize: 30_000, ...options }),
    opening: ({ key }, options) => new secretstream.DecryptStream(key, { chunkSize: 30_000, ...options }),
  },
];

const FORMATS_IN = {
  'the calling thread': FORMATS,
  'native threads': FORMATS.slice(0, 2),
  'Web Workers': [FORMATS[0], FORMATS[3]],
  'Web Workers that take no run': FORMATS.slice(0, 1),
  WebCrypto: FORMATS.slice(0, 1),
};

/** Reads to the end or an error, and marks what it gets. */
async function readToEnd(readable, mine) {
  const chunks = [];
  await rejection(readable.pipeTo(new WritableStream({ write: (chunk) => void chunks.push(mine(chunk)) })));
  return Buffer.concat(chunks);
}

/** In uneven writes, so that some input is staged and its buffer grows. */
async function writeAll(writer, bytes) {
  for (const [from, to] of [[0, 300], [300, 5000], [5000, 100_000], [100_000]])
    await writer.write(bytes.subarray(from, to));
}

async function convert({ readable, writable }, bytes, mine = (chunk) => chunk) {
  const writer = writable.getWriter();
  rejection(writeAll(writer, bytes).then(() => writer.close()));
  return readToEnd(readable, mine);
}

/** Each gets a stream that nobody reads, and the input for it. */
const ENDINGS = {
  'aborted before any input': ({ writable }) => writable.abort(),
  'cancelled before any input': ({ readable }) => readable.cancel(),
  'cancelled in its first write': async ({ readable, writable }, bytes) => {
    rejection(writable.getWriter().write(bytes));
    await pause();
    await readable.cancel();
  },
  'stopped by its signal while runs are out': async ({ writable }, bytes, controller) => {
    await writeAll(writable.getWriter(), bytes.subarray(0, 190_000));
    controller.abort();
  },
};

describe.each(Object.keys(EXECUTORS))('with %s', (place) => {
  beforeEach(() => {
    useThreads(4);
    sendEverything();
    shuffleRuns();
    faults.refusesRuns = false;
    EXECUTORS[place]();
  });

  describe.each(FORMATS_IN[place])('$name', ({ sealing, opening, encrypt, decrypt, seekable }) => {
    /** The file that the same randomness gives, so that all of it is known even if the watched stream is cut short. */
    async function fileFor(secrets, publish, seed) {
      let file;
      await watchArrays(seed, async () => {
        file = await convert(sealing(secrets), secrets.data);
      });
      return publish(file);
    }
    const scene = (prepare) => () =>
      expectNoLeak(async (secrets, publish, seed) => {
        const file = await fileFor(secrets, publish, seed);
        const damaged = Buffer.from(file);
        // Not the first chunk of its run. In armor, this swaps one letter for another.
        const at = damaged.findIndex((byte, i) => i > 120_000 && byte >= 0x62 && byte <= 0x79);
        damaged[at] ^= 1;
        return prepare({ ...secrets, file, damaged: publish(damaged), publish });
      });

    test(
      'streams that close, or meet damage',
      scene((given) => async (mine) => {
        await convert(sealing(given), given.data, mine);
        expect((await convert(opening(given), given.file, mine)).length).toBe(LENGTH);
        expect((await convert(opening(given), given.damaged, mine)).length).toBeLessThan(LENGTH);
      }),
    );

    test.each(Object.keys(ENDINGS))('streams that are %s', (ending) =>
      scene((given) => async () => {
        for (const [make, input] of [
          [sealing, given.data],
          [opening, given.file],
        ]) {
          const controller = new AbortController();
          await ENDINGS[ending](make(given, { signal: controller.signal }), input, controller);
        }
      })(),
    );

    test(
      'files',
      scene((given) => {
        const [plain, sealed, damaged, out] = ['plain', 'sealed', 'damaged', 'out'].map((name) => join(folder, name));
        for (const [path, bytes] of [
          [plain, given.data],
          [sealed, given.file],
          [damaged, given.damaged],
        ])
          writeFileSync(path, bytes);
        return async () => {
          await transformFile(plain, out, sealing(given));
          given.publish(readFileSync(out));
          await transformFile(sealed, out, opening(given));
          expect(await rejection(transformFile(damaged, out, opening(given)))).toBeDefined();
        };
      }),
    );

    if (seekable) {
      test(
        'seekable readers',
        scene((given) => async (mine) => {
          const reader = await seekable(given, given.damaged);
          mine(await reader.read(9, 60_000));
          expect(await rejection(reader.read(0, LENGTH))).toBeDefined();
          await readToEnd(reader.stream(9), mine);
          mine((await reader.stream(9, 60_000).getReader().read()).value);
          const onProgress = () => {
            throw new Error('enough');
          };
          await readToEnd(reader.stream(9, 90_000, { onProgress }), mine);
          reader.destroy();
          expect(await rejection(seekable(given, given.file.subarray(0, -1)))).toBeDefined();
          expect(await rejection(seekable(given, given.file.subarray(0, 30)))).toBeDefined();
        }),
      );
    }

    if (encrypt) {
      test(
        'calls in memory',
        scene((given) => {
          const blob = new Blob([given.data]);
          return async (mine) => {
            for (const data of [blob, given.passphrase]) given.publish(mine(await encrypt(given, data)));
            mine(await decrypt(given, given.file));
            expect(await rejection(decrypt(given, given.damaged))).toBeDefined();
          };
        }),
      );
    }
  });
});

test('a reader that trims a long range, overflows its cache, or is destroyed while it reads ahead', () =>
  expectNoLeak(({ key, data }, publish) => {
    const file = publish(seal(aesGcm, key, Buffer.concat(Array(8).fill(data))));
    return async (mine) => {
      const reader = await openSeekable(aesGcm, key, file);
      await readToEnd(reader.stream(9, 2 * LENGTH), mine);
      for (let at = 0; at < 7 * LENGTH; at += LENGTH / 2) mine(await reader.read(at, LENGTH / 2));
      reader.destroy();
    };
  }));

test('readAll and readBlob, when they end, fail or are given up while they join', () =>
  expectNoLeak(({ data }) => {
    const chunks = [data.subarray(0, 999), data.subarray(999)];
    return async (mine) => {
      mine(await readAll(sourceOf(chunks)));
      await readBlob(sourceOf(chunks));
      for (const collect of [readAll, readBlob]) await rejection(collect(sourceOf([...chunks, 'text'])));
      // The first wipe is that of the first chunk, once it has been moved into the result.
      const [controller, { fill }] = [new AbortController(), Uint8Array.prototype];
      const joining = vi.spyOn(Uint8Array.prototype, 'fill').mockImplementationOnce(function (value) {
        controller.abort('enough');
        return fill.call(this, value);
      });
      expect(await rejection(readAll(sourceOf(chunks), { signal: controller.signal }))).toBe('enough');
      joining.mockRestore();
    };
  }));

test('saveFile', () =>
  expectNoLeak(
    ({ data }) =>
      () =>
        saveFile(sourceOf([data]), join(folder, 'out')),
  ));

test('encrypt that is given up before it has come to all of its copy', () =>
  expectNoLeak(({ data, identity }) => {
    const [long, recipients] = [Buffer.concat(Array(22).fill(data)), age.recipientOf(identity)];
    return async () =>
      expect(await rejection(age.encrypt(long, { recipients, signal: AbortSignal.abort('enough') }))).toBe('enough');
  }));

test('decrypt that refuses a Blob before it has read any of it', () =>
  expectNoLeak(({ identity }) => async () => {
    const blob = Object.defineProperty(new Blob([]), 'size', { value: -1 });
    expect((await rejection(age.decrypt(blob, { identities: identity }))).code).toBe('INVALID_ARGUMENT');
  }));

test.runIf(process.platform === 'linux')('a file that is a pipe', () =>
  expectNoLeak(({ key, data }, publish) => {
    const [pipe, out] = [join(folder, 'pipe'), join(folder, 'out')];
    rmSync(pipe, { force: true });
    execFileSync('mkfifo', [pipe]);
    return async () => {
      await Promise.all([writeFile(pipe, data), transformFile(pipe, out, new SealStream(aesGcm, key))]);
      publish(readFileSync(out));
    };
  }),
);

test('CipherStream, once it has closed', () =>
  expectNoLeak(({ key, data }) => async (mine) => {
    await convert(new CipherStream(chacha20, key, NONCE.subarray(12)), data, mine);
  }));

test.each(FORMATS)(
  '$name streams let go of the key that they were given once their header is done',
  async ({ sealing, opening }) => {
    const given = secretsFrom(1);
    const file = await convert(sealing(given), given.data);
    const keys = [given.key, given.passphrase, ...[given.identity, given.hybrid].map((text) => fromBech32(text).bytes)];
    const { holds } = await watchArrays(1, async () => {
      await sealing(given).writable.getWriter().write(given.data.subarray(0, 9));
      await opening(given).writable.getWriter().write(file.subarray(0, 5000));
    });
    expect(keys.map(holds)).toEqual(Array(4).fill(false));
  },
);

test('armor that is given up while its plaintext is copied to an array of the right length', () =>
  expectNoLeak(async (given, publish) => {
    const file = publish(await age.encrypt(given.data, { recipients: age.recipientOf(given.identity), armor: true }));
    const controller = new AbortController();
    const { result } = ArraySink.prototype;
    vi.spyOn(ArraySink.prototype, 'result').mockImplementationOnce(function () {
      queueMicrotask(() => controller.abort('enough'));
      vi.setSystemTime(Date.now() + 1000);
      return result.call(this);
    });
    return async () => {
      expect(await rejection(age.decrypt(file, { identities: given.identity, signal: controller.signal }))).toBe(
        'enough',
      );
      vi.useRealTimers();
      vi.restoreAllMocks();
    };
  }));

describe.each(Object.keys(EXECUTORS).slice(0, -2))('a passphrase that is given up half way, with %s', (place) => {
  test('leaves neither its blocks nor its table', () => {
    useThreads(2);
    EXECUTORS[place]();
    return expectNoLeak(({ passphrase }, publish, seed) => {
      // The file key comes first, and is secret. The payload's nonce and the salt are not.
      const random = seeded(seed + 100).bytes(48);
      for (const at of [16, 32]) publish(random.subarray(at, at + 16));
      return async () => {
        const controller = new AbortController();
        const { signal } = controller;
        const { setSteps } = Workspace.prototype;
        const slices = vi.spyOn(Workspace.prototype, 'setSteps').mockImplementation(function (steps, length, ...rest) {
          if (length > 2 ** 20) queueMicrotask(() => controller.abort('enough'));
          setSteps.call(this, steps, length, ...rest);
        });
        expect(await rejection(age.encrypt('hi', { passphrase, workFactor: 14, signal }))).toBe('enough');
        slices.mockRestore();
      };
    });
  });
});

test('a long file that is given up while threads work on it', () => {
  useBackend(BACKENDS[0]);
  useThreads(2);
  sendEverything();
  return expectNoLeak(({ key, data }, publish) => {
    const [sealed, out] = [join(folder, 'sealed'), join(folder, 'out')];
    writeFileSync(sealed, publish(seal(aesGcm, key, Buffer.concat([data, data]))));
    return async () => {
      const controller = new AbortController();
      const onProgress = (bytes) => bytes > 50_000 && controller.abort('enough');
      const stream = new OpenStream(aesGcm, key, { onProgress, signal: controller.signal });
      expect(await rejection(transformFile(sealed, out, stream))).toBe('enough');
    };
  });
});
