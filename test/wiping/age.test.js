// As secrets.test.js, for age's other kinds of key, for rewrapping, and for uploads.

import { createHash, createPrivateKey, createPublicKey, hkdfSync } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { resumeSeal, sealSeekable, useBackend, useThreads } from 'snowmelt';
import * as age from 'snowmelt/age';
import { chacha20Poly1305 } from 'snowmelt/chacha';
import { fileSource } from 'snowmelt/node';
import { x25519 } from 'snowmelt/x25519';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { currentBackend } from '../../src/engine/backends.js';
import { fromBech32 } from '../../src/formats/age/keys/bech32.js';
import { montgomeryOf } from '../../src/keys/edwards.js';
import { encapsulate } from '../../src/keys/hybrid-kem.js';
import { contentOf, fromBase64, KEYS, PASSPHRASE, sshLine } from '../support/age-keys.js';
import { watchArrays } from '../support/array-watch.js';
import { BACKENDS } from '../support/backends.js';
import { concat, hex, utf8, withBitFlipped } from '../support/bytes.js';
import { until, watchBackpressure } from '../support/events.js';
import { restoreThreads, sendEverything } from '../support/executors.js';
import { rejection } from '../support/expect.js';
import { scratchFolder } from '../support/install.js';
import { expectNoLeak, secretsFrom } from '../support/leaks.js';
import { attempt, drain } from '../support/streams.js';

const folder = scratchFolder();

beforeEach(() => useBackend(BACKENDS[0]));
afterEach(() => {
  restoreThreads();
  vi.restoreAllMocks();
});

/** An Ed25519 key in PKCS #8. All that follows from its public half is published: the point, and its sum with 8 B. */
function sshKeyOf(seed, publish) {
  const key = createPrivateKey({
    key: concat(hex('302e020100300506032b657004220420'), seed),
    format: 'der',
    type: 'pkcs8',
  });
  const point = createPublicKey(key).export({ type: 'spki', format: 'der' }).subarray(-32);
  const blob = publish(fromBase64(sshLine('ssh-ed25519', point).split(' ')[1]));
  publish(hkdfSync('sha256', '', blob, 'age-encryption.org/v1/ssh-ed25519', 32));
  const scalar = BigInt(`0x${createHash('sha512').update(seed).digest().subarray(0, 32).reverse().toString('hex')}`);
  const plus8 = Buffer.from((scalar + 8n).toString(16).padStart(64, '0'), 'hex').reverse();
  for (const bytes of [point, montgomeryOf(point), x25519.publicKey(plus8)]) publish(publish(bytes).toReversed());
  return { identities: key.export({ type: 'pkcs8', format: 'pem' }), recipients: sshLine('ssh-ed25519', point) };
}

describe('age', () => {
  test('with SSH and tagged keys', () =>
    expectNoLeak(({ key, data }, publish) => async (mine) => {
      const ed25519 = sshKeyOf(key, publish);
      for (const recipients of KEYS.tagged) mine(publish(await age.encrypt('', { recipients })));
      for (const { recipients, identities } of [ed25519, { recipients: KEYS.rsa.line, identities: KEYS.rsa.plain }]) {
        const file = mine(publish(await age.encrypt(data.subarray(0, 99), { recipients })));
        publish(Buffer.from(/ssh-rsa \S+\n([^-]+)|$/.exec(Buffer.from(file).toString('latin1'))[1] ?? '', 'base64'));
        mine(await age.decrypt(file, { identities }));
      }
    }));

  test('with an RSA key whose answer comes too late', async () => {
    const controller = new AbortController();
    const { decrypt } = crypto.subtle;
    const spy = vi.spyOn(crypto.subtle, 'decrypt').mockImplementation(function (...args) {
      controller.abort('enough');
      return decrypt.apply(this, args);
    });
    const options = { identities: KEYS.rsa.plain, signal: controller.signal };
    expect(await rejection(age.decrypt(KEYS.rsa.fromGo, options))).toBe('enough');
    await vi.waitFor(
      () => expect(new Uint8Array(spy.mock.settledResults[0].value)).toEqual(new Uint8Array(16)),
      20_000,
    );
  });

  test('with a protected SSH key and a wrong passphrase', () =>
    expectNoLeak(({ passphrase }) => async () => {
      expect((await rejection(age.unlockIdentities(KEYS.ed25519.ctr, { passphrase }))).code).toBe('WRONG_KEY');
    }));

  // The fixtures are the same under every seed, so their secrets are looked for one by one.
  test('with the key files of ssh-keygen', async () => {
    const seed = contentOf(KEYS.ed25519.plain).subarray(161, 193);
    const prime = Buffer.from(createPrivateKey(KEYS.rsa.pkcs1).export({ format: 'jwk' }).p, 'base64url');
    const secrets = [seed, createHash('sha512').update(seed).digest().subarray(0, 32), prime, utf8(PASSPHRASE)];
    const { holds } = await watchArrays(1, async () => {
      const unlocked = await age.unlockIdentities(KEYS.ed25519.cbc, { passphrase: PASSPHRASE });
      const typed = utf8(PASSPHRASE);
      (await age.unlockIdentities(KEYS.ed25519.chacha, { passphrase: () => typed })).fill(0);
      typed.fill(0);
      secrets.push(Buffer.from(unlocked).subarray(260, 300));
      await age.decrypt(KEYS.ed25519.fromGo, { identities: unlocked });
      await age.decrypt(KEYS.rsa.fromGo, { identities: KEYS.rsa.pkcs1 });
      unlocked.fill(0);
    });
    expect(secrets.map(holds)).toEqual(Array(5).fill(false));
  });

  test('from a seed, and with a point of low order in a hybrid stanza', () =>
    expectNoLeak(async ({ key, hybrid }, publish) => {
      publish(age.identityFromSeed(key).recipient);
      const text = Buffer.from(await age.encrypt('', { recipients: age.recipientOf(hybrid) })).toString('latin1');
      const file = publish(
        Buffer.from(
          text.replace(/(?<=x25519 \S{1450})\S+/, (end) => 'A'.repeat(end.length)),
          'latin1',
        ),
      );
      return async () => {
        age.identityFromSeed(key);
        expect((await rejection(age.decrypt(file, { identities: hybrid }))).message).toMatch(/low order/);
      };
    }));

  test('with a post-quantum key exchange that is given up between its steps', () =>
    expectNoLeak(({ hybrid, data }, publish) => {
      const [{ bytes: publicKey }, randomness] = [fromBech32(age.recipientOf(hybrid)), data.subarray(0, 64)];
      publish(x25519.publicKey(randomness.subarray(32)));
      return () => {
        const task = encapsulate(currentBackend(), publicKey, randomness);
        expect([task.next().done, task.next().done, task.return().done]).toEqual([false, false, true]);
      };
    }));

  test('rewrapping that ends or fails', () =>
    expectNoLeak(async ({ identity, passphrase }, publish) => {
      const file = publish(await age.encrypt('', { recipients: age.recipientOf(identity) }));
      const options = { identities: identity, to: { passphrase, workFactor: 1 } };
      return async () => {
        publish((await age.rewrap(file, options)).header);
        expect((await rejection(age.rewrap(file.subarray(0, 30), options))).code).toBe('TRUNCATED');
      };
    }));
});

const UPLOADS = [
  {
    name: 'sealSeekable',
    begin: ({ key }, source, options) => sealSeekable(chacha20Poly1305, key, source, options),
    resume: ({ key }, source, token, options) => resumeSeal(chacha20Poly1305, key, source, token, options),
  },
  {
    name: 'encryptSeekable',
    begin: ({ passphrase }, source, options) => age.encryptSeekable(source, { passphrase, workFactor: 1, ...options }),
    resume: (_, source, token, options) => age.resumeEncrypt(source, token, options),
  },
];

describe.each(UPLOADS)('$name', ({ begin, resume }) => {
  test.each([0, 2])('and reads that meet a change or are given up, with %i threads', (count) => {
    useThreads(count);
    sendEverything();
    return expectNoLeak((given, publish) => {
      // Longer than a stream's first fetch, so that another is under way.
      const data = Buffer.concat(Array(count ? 3 : 7).fill(given.data));
      const blob = new Blob([data]);
      const source = { size: data.length, read: async (offset, length) => data.subarray(offset, offset + length) };
      return async (mine) => {
        const reader = await begin(given, source);
        const token = mine(reader.token);
        publish(mine(await reader.read(0, reader.size)));
        data[300_000] ^= 1;
        expect((await drain(reader.stream())).error.code).toBe('SOURCE_FAILED');
        reader.destroy();
        expect((await rejection(resume(given, data, token))).code).toBe('SOURCE_FAILED');
        expect((await rejection(resume(given, data, mine(withBitFlipped(token, 99))))).code).toBe('AUTH_FAILED');

        const resumed = await resume(given, blob, token);
        mine(resumed.token);
        const [untilHeldBack, reads] = [watchBackpressure(), vi.spyOn(Blob.prototype, 'arrayBuffer')];
        const untilRead = () => until(() => reads.mock.settledResults.every(({ type }) => type !== 'incomplete'));
        const partial = resumed.stream().getReader();
        while ((await partial.read()).value.length < 1000);
        if (count === 0) await untilHeldBack();
        await untilRead();
        const late = rejection(resumed.read(999, 1));
        resumed.destroy();
        await late;
        await untilRead();
      };
    });
  });
});

test('an upload lets go of its passphrase once its header is done, or if it never is', async () => {
  const given = secretsFrom(1);
  const { holds } = await watchArrays(1, async () => {
    await rejection(UPLOADS[1].begin(given, given.data, { signal: AbortSignal.abort() }));
    const read = () => new Promise(() => {});
    await new Promise((resolve) => UPLOADS[1].begin(given, { size: 1, read: () => read(resolve()) }));
  });
  expect(holds(given.passphrase)).toBe(false);
});

test('a protected identity, a key file that is parsed, and a stream that rewraps', () =>
  expectNoLeak(async ({ identity, passphrase, data }, publish) => {
    const recipients = age.recipientOf(identity);
    const keyFile = publish(await age.encrypt(identity, { passphrase, workFactor: 2 }));
    const file = publish(await age.encrypt(data, { recipients }));
    return async (mine) => {
      const identities = age.protectedIdentity(keyFile, { passphrase });
      age.parseKeyFile(identity);
      // The new passphrase is copied before the missing identities are refused.
      expect(() => new age.RewrapStream({ to: { passphrase } })).toThrow(/identities/);
      const { bytes, chunks } = await attempt(new age.RewrapStream({ identities, to: { recipients } }), [file]);
      publish(mine(bytes));
      chunks.forEach(mine);
    };
  }));

test("an upload from a file wipes the file's plaintext", () =>
  expectNoLeak((given, publish) => {
    const path = join(folder, 'plain');
    writeFileSync(path, given.data);
    return async (mine) => {
      const source = await fileSource(path);
      const reader = await UPLOADS[0].begin(given, source);
      mine(reader.token);
      publish(mine(await reader.read(0, reader.size)));
      reader.destroy();
      await source.close();
    };
  }));

test('an upload that is given up at any moment after its source has answered keeps no plaintext', async () => {
  const given = secretsFrom(1);
  const { holds } = await watchArrays(1, async () => {
    for (let ticks = 0; ticks < 8; ticks++) {
      const controller = new AbortController();
      async function abortLater() {
        for (let i = 0; i < ticks; i++) await undefined;
        controller.abort('enough');
      }
      function read(offset, length) {
        abortLater();
        return Promise.resolve(given.data.subarray(offset, offset + length));
      }
      const source = { size: given.data.length, read };
      expect(await rejection(UPLOADS[0].begin(given, source, { signal: controller.signal }))).toBe('enough');
    }
  });
  expect(holds(given.data.subarray(0, 32))).toBe(false);
});
