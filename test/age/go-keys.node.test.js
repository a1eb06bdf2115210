// SSH keys, tagged keys and rewrapped files, with ssh-keygen, the Go age command and pyca/cryptography.
import { execFileSync } from 'node:child_process';
import { createECDH, createPrivateKey, createPublicKey, generateKeyPairSync, hkdfSync } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  decrypt,
  encrypt,
  encryptedSize,
  generateIdentity,
  identityFromSeed,
  inspect,
  recipientOf,
  rewrap,
  unlockIdentities,
} from 'snowmelt/age';
import { expect, test } from 'vitest';
import { goAgeEnvironment } from '../../scripts/lib/toolchain.js';
import { fromBech32, toBech32 } from '../../src/formats/age/keys/bech32.js';
import { KEYS, PASSPHRASE, sshLine, withContent } from '../support/age-keys.js';
import { onEachBackend, onEachEngine } from '../support/backends.js';
import { concat, hex, range, seeded, utf8 } from '../support/bytes.js';
import { expectBytes } from '../support/expect.js';
import { scratchFolder } from '../support/install.js';
import { once, oracle, oracleTest } from '../support/outside.js';

const folder = scratchFolder();
const MESSAGE = seeded(1).bytes(70_000);
const run = ([program, ...args], input) =>
  execFileSync(program, args, { input, env: goAgeEnvironment(), stdio: 'pipe' });

function saved(keyFile) {
  const path = join(folder, 'key');
  writeFileSync(path, keyFile, { mode: 0o600 });
  return path;
}

async function exchange(recipient, identities) {
  const ours = await encrypt(MESSAGE, { recipients: recipient });
  expectBytes(run(['age', '-d', '-i', saved(identities)], ours), MESSAGE);
  expectBytes(await decrypt(run(['age', '-r', recipient], MESSAGE), { identities }), MESSAGE);
}

const freshKeys = once(() =>
  ['ed25519', 'rsa'].flatMap((type) =>
    ['', PASSPHRASE].map((passphrase) => {
      const path = join(folder, `${type}${passphrase.length}`);
      run(['ssh-keygen', '-t', type, '-N', passphrase, '-C', 'a comment', '-f', path]);
      return { keyFile: readFileSync(path), line: readFileSync(`${path}.pub`, 'utf8').trim() };
    }),
  ),
);

onEachEngine('the Go age command', () => {
  oracleTest('go')("exchanges files with us under ssh-keygen's keys, plain and protected", async () => {
    for (const { keyFile, line } of freshKeys()) {
      const identities = await unlockIdentities(keyFile, { passphrase: PASSPHRASE });
      expect(`${run(['ssh-keygen', '-y', '-f', saved(identities)])}`.trim()).toBe(line);
      await exchange(line, identities);
    }
  });

  oracleTest('go')('exchanges files with us under Ed25519 keys in PKCS #8, of either sign', async () => {
    for (const signs = new Set(); signs.size < 2; ) {
      const { publicKey, privateKey } = generateKeyPairSync('ed25519');
      const point = publicKey.export({ type: 'spki', format: 'der' }).subarray(-32);
      const keyFile = privateKey.export({ type: 'pkcs8', format: 'pem' });
      signs.add(point[31] >> 7);
      await exchange(sshLine('ssh-ed25519', point), keyFile);
      expect(recipientOf(keyFile)).toBe(sshLine('ssh-ed25519', point));
    }
  });

  test("has the Ed25519 public keys that OpenSSL finds, for PKCS #8's versions 1 and 2", () => {
    const random = seeded(3);
    for (const _ of range(100)) {
      const body = concat(hex('300506032b657004220420'), random.bytes(32));
      const first = concat(hex('302e020100'), body);
      const key = createPrivateKey({ key: first, format: 'der', type: 'pkcs8' });
      const point = createPublicKey(key).export({ type: 'spki', format: 'der' }).subarray(-32);
      // RFC 8410's form of version 2, and 1Password's, which wraps the public key once more.
      const seconds = [
        concat(hex('3051020101'), body, hex('812100'), point),
        concat(hex('3053020101'), body, hex('a123032100'), point),
      ];
      for (const content of [first, ...seconds])
        expect(recipientOf(withContent(KEYS.rsa.pkcs8, content))).toBe(sshLine('ssh-ed25519', point));
    }
  });

  oracleTest('go')('opens what we rewrapped, and sees in a file what we see', async () => {
    const [old, next] = [generateIdentity(), generateIdentity({ postQuantum: true })];
    const file = run(['age', '-r', old.recipient, '-r', KEYS.rsa.line], MESSAGE);
    for (const [recipients, keyFile] of [
      [next.recipient, next.identity],
      [KEYS.ed25519.line, KEYS.ed25519.plain],
    ]) {
      const { header, payloadOffset } = await rewrap(file, { identities: KEYS.rsa.plain, to: { recipients } });
      const rewrapped = concat(header, file.subarray(payloadOffset));
      expectBytes(run(['age', '-d', '-i', saved(keyFile)], rewrapped), MESSAGE);
      expect(() => run(['age', '-d', '-i', saved(old.identity)], rewrapped)).toThrow(
        /no identity matched|incorrect identity/,
      );
    }
    for (const each of [file, run(['age', '-a', '-r', next.recipient], MESSAGE)]) {
      const { stanza_types: stanzaTypes, armor, sizes } = JSON.parse(run(['age-inspect', '--json'], each));
      const theirs = { stanzaTypes, armor, headerLength: sizes.header, plaintextLength: sizes.min_payload };
      expect(await inspect(each)).toMatchObject(theirs);
    }
  });
});

onEachBackend('tagged stanzas', () => {
  oracleTest('go')("are opened by Go's test plugin, which checks their tags", async () => {
    for (const recipients of KEYS.tagged) {
      const file = await encrypt(MESSAGE, { recipients });
      expectBytes(run(['age', '-d', '-j', 'tagtest'], file), MESSAGE);
      expect([file.length, encryptedSize(MESSAGE.length, { recipients })]).toEqual(
        Array(2).fill(run(['age', '-r', recipients], MESSAGE).length),
      );
    }
  });

  oracleTest('pyca')("are opened by pyca's HPKE, for points with an even and an odd y", async () => {
    const random = seeded(2);
    const secretKeys = range(8).map(() => random.bytes(32));
    const points = secretKeys.map((secretKey) => {
      const pair = createECDH('prime256v1');
      pair.setPrivateKey(secretKey);
      return pair.getPublicKey(undefined, 'compressed');
    });
    expect(new Set(points.map((point) => point[0])).size).toBe(2);
    const file = await encrypt('hi', { recipients: points.map((point) => toBech32('age1tag', point)) });
    async function unwrapFileKey(stanzas) {
      const cases = stanzas.map(({ args, body }, i) => [
        secretKeys[i],
        utf8('age-encryption.org/p256tag'),
        concat(Buffer.from(args[2], 'base64'), body),
      ]);
      const fileKeys = await oracle('pyca.hpkeP256', cases);
      expect(fileKeys).toEqual(Array(8).fill(fileKeys[0]));
      return fileKeys[0];
    }
    expect(await decrypt(file, { identities: { unwrapFileKey } })).toEqual(utf8('hi'));
  });
});

onEachBackend('identityFromSeed', () => {
  test.each([
    [false, 'age-secret-key-'],
    [true, 'age-secret-key-pq-'],
  ])("with postQuantum %s is OpenSSL's HKDF of the seed", (postQuantum, prefix) => {
    const seed = seeded(3).bytes(32);
    const { identity, recipient } = identityFromSeed(seed.buffer, { postQuantum });
    expect(fromBech32(identity)).toEqual({ prefix, bytes: new Uint8Array(hkdfSync('sha256', seed, '', prefix, 32)) });
    expect(recipientOf(identity)).toBe(recipient);
  });
});
