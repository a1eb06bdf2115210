// The recipes for passkeys, in Chromium with a virtual authenticator, against the age-encryption package.
import { hkdfSync } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decrypt, generateIdentity } from 'snowmelt/age';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { ROOT } from '../../scripts/lib/shell.js';
import { EXAMPLES_FOLDER, exampleWith, requirePeer, writeExamples } from '../support/examples.js';
import { shell } from '../support/install.js';
import { serve } from '../support/loopback.js';
import { bundleForBrowser, sharedTab } from '../support/pages.js';

/** Three chunks. */
const TEXT = 'kept under a passkey\n'.repeat(7000);
const backup = generateIdentity();
const openPage = sharedTab();
let script;

beforeAll(async () => {
  writeExamples();
  const entry = join(EXAMPLES_FOLDER, 'passkeys.js');
  writeFileSync(
    entry,
    `import * as theirs from 'age-encryption';
    import * as ours from 'snowmelt/age';
    import * as classes from '${exampleWith('function encryptToPasskey')}';
    import * as seeded from '${exampleWith('function keysFromPasskey')}';
    Object.assign(globalThis, classes, seeded, { theirs, ours, backup: '${backup.recipient}' }, {
      text: ${JSON.stringify(TEXT)},
      isText: async (data) => (await new Response(data).text()) === text,
      failureOf: (act) => Promise.try(act).then(() => 'none', (error) => error.name === 'SnowmeltError' ? error.code : String(error)),
      encryptWithTheirs(recipient) {
        const encrypter = new theirs.Encrypter();
        encrypter.addRecipient(recipient);
        return encrypter.encrypt(text);
      },
      decryptWithTheirs(file, identity) {
        const decrypter = new theirs.Decrypter();
        decrypter.addIdentity(identity);
        return decrypter.decrypt(file);
      },
    });`,
  );
  script = await bundleForBrowser(entry);
});

/** `prompts` counts the times that a passkey has been used. */
async function pageWithAuthenticator({ hasPrf = true } = {}) {
  const origin = await serve(({ url }, response) =>
    url === '/page.js'
      ? response.setHeader('Content-Type', 'text/javascript').end(script)
      : response
          .setHeader('Content-Type', 'text/html')
          .end('<!doctype html><script type="module" src="/page.js"></script>'),
  );
  const page = await openPage(origin.replace('127.0.0.1', 'localhost'));
  const session = await page.context().newCDPSession(page);
  await session.send('WebAuthn.enable');
  const abilities = { hasResidentKey: true, hasUserVerification: true, isUserVerified: true, hasPrf };
  const authenticator = await session.send('WebAuthn.addVirtualAuthenticator', {
    options: { protocol: 'ctap2', ctap2Version: 'ctap2_1', transport: 'internal', ...abilities },
  });
  onTestFinished(() => session.send('WebAuthn.disable'));
  async function prompts() {
    const { credentials } = await session.send('WebAuthn.getCredentials', authenticator);
    // Making a passkey counts as its first use.
    return credentials.reduce((sum, { signCount }) => sum + signCount - 1, 0);
  }
  return { page, prompts, losePasskeys: () => session.send('WebAuthn.clearCredentials', authenticator) };
}

test("age-encryption's passkey classes open each other's files, in streams and in memory, with one prompt each", async () => {
  const { page, prompts } = await pageWithAuthenticator();
  const opened = await page.evaluate(async () => {
    const passkey = await createPasskey('files');
    const recipient = new theirs.webauthn.WebAuthnRecipient({ identity: passkey });
    const identity = new theirs.webauthn.WebAuthnIdentity({ identity: passkey });
    const files = [
      await (await encryptToPasskey(new Blob([text]), passkey, backup)).bytes(),
      await ours.encrypt(text, { recipients: recipient }),
      await encryptWithTheirs(recipient),
    ];
    const results = [];
    for (const file of files) {
      results.push(await isText(await decryptWithPasskey(new Blob([file]), passkey)));
      results.push(await isText(await ours.decrypt(file, { identities: identity })));
      results.push(await isText(await decryptWithTheirs(file, identity)));
    }
    return results;
  });
  expect([opened, await prompts()]).toEqual([Array(9).fill(true), 3 + 9]);
});

test('a file for a passkey opens after a reload, not with another passkey, and with the backup once it is lost', async () => {
  const { page, losePasskeys } = await pageWithAuthenticator();
  const [passkey, other] = [
    await page.evaluate(`createPasskey('files')`),
    await page.evaluate(`createPasskey('other')`),
  ];
  const file = await page.evaluate(
    async (name) => (await (await encryptToPasskey(new Blob([text]), name, backup)).bytes()).toBase64(),
    passkey,
  );
  await page.reload();
  const opening = (name) => `decryptWithPasskey(new Blob([Uint8Array.fromBase64('${file}')]), '${name}')`;
  expect(await page.evaluate(`${opening(passkey)}.then(isText)`)).toBe(true);
  expect(await page.evaluate(`failureOf(() => ${opening(other)})`)).toBe('WRONG_KEY');

  await losePasskeys();
  expect(await page.evaluate(`failureOf(() => ${opening(passkey)})`)).toMatch(/^NotAllowedError/);
  const encrypting = `encryptToPasskey(new Blob([text]), '${passkey}', backup)`;
  expect(await page.evaluate(`failureOf(() => ${encrypting})`)).toMatch(/^NotAllowedError/);
  const plaintext = await decrypt(Buffer.from(file, 'base64'), { identities: backup.identity });
  expect(new TextDecoder().decode(plaintext)).toBe(TEXT);
});

test('a post-quantum backup stands only beside a passkey that is marked so, and opens the file with no prompt', async () => {
  const { page, prompts } = await pageWithAuthenticator();
  const outcomes = await page.evaluate(
    async ({ identity, recipient }) => {
      const passkey = await createPasskey('files');
      const marked = Object.assign(new theirs.webauthn.WebAuthnRecipient({ identity: passkey }), { postQuantum: true });
      const file = await ours.encrypt(text, { recipients: [marked, recipient] });
      const identities = [new theirs.webauthn.WebAuthnIdentity({ identity: passkey }), identity];
      return [
        await failureOf(() => encryptToPasskey(new Blob([text]), passkey, recipient)),
        await isText(await ours.decrypt(file, { identities })),
      ];
    },
    generateIdentity({ postQuantum: true }),
  );
  // One prompt for each encryption: the unmarked passkey is asked too, since its answer could carry labels.
  expect([outcomes, await prompts()]).toEqual([['INVALID_ARGUMENT', true], 2]);
});

test("a passkey's age key comes from its PRF, outlasts a reload, and works in age-encryption", async () => {
  const { page, prompts, losePasskeys } = await pageWithAuthenticator();
  const register = () => page.evaluate(`registerPasskey('A site', 'a user')`);
  const keysOf = (name) => page.evaluate(`keysFromPasskey('${name}')`);
  const [id, otherId] = [await register(), await register()];
  const keys = await keysOf(id);
  await page.reload();
  expect(await keysOf(id)).toEqual(keys);
  expect((await keysOf(otherId)).recipient).not.toBe(keys.recipient);

  const opened = await page.evaluate(async ({ identity, recipient }) => {
    const through = (data, stream) => new Response(new Blob([data]).stream().pipeThrough(stream)).bytes();
    const [options, file] = [{ recipients: recipient }, await encryptWithTheirs(recipient)];
    return [
      await isText(await ours.decrypt(file, { identities: identity })),
      await isText(await through(file, new ours.DecryptStream({ identities: identity }))),
      await isText(await decryptWithTheirs(await ours.encrypt(text, options), identity)),
      await isText(await decryptWithTheirs(await through(text, new ours.EncryptStream(options)), identity)),
    ];
  }, keys);
  expect([opened, await prompts()]).toEqual([Array(4).fill(true), 3]);

  const seed = await page.evaluate(async (name) => {
    const allowCredentials = [{ type: 'public-key', id: Uint8Array.fromBase64(name, { alphabet: 'base64url' }) }];
    const extensions = { prf: { eval: { first: new TextEncoder().encode('age identity') } } };
    const publicKey = { challenge: new Uint8Array(16), allowCredentials, userVerification: 'required', extensions };
    return [
      ...new Uint8Array((await navigator.credentials.get({ publicKey })).getClientExtensionResults().prf.results.first),
    ];
  }, id);
  const secret = new Uint8Array(hkdfSync('sha256', Uint8Array.from(seed), '', 'age-secret-key-', 32));
  expect(keys.identity).toBe(
    requirePeer('@scure/base').bech32.encodeFromBytes('age-secret-key-', secret).toUpperCase(),
  );

  await losePasskeys();
  expect(await page.evaluate(`failureOf(() => keysFromPasskey('${id}'))`)).toMatch(/^NotAllowedError/);
});

test('both recipes refuse an authenticator that has no PRF', async () => {
  const { page } = await pageWithAuthenticator({ hasPrf: false });
  expect(await page.evaluate(`failureOf(() => createPasskey('files'))`)).toMatch(/PRF/);
  expect(await page.evaluate(`failureOf(() => registerPasskey('A site', 'a user'))`)).toMatch(/has no PRF/);
});

test("age-encryption's types and a CryptoKey fit the options with no cast", () => {
  const path = join(EXAMPLES_FOLDER, 'passkeys.ts');
  writeFileSync(
    path,
    `import { Decrypter, Encrypter, type Identity, type Recipient, webauthn } from 'age-encryption';
    import * as age from 'snowmelt/age';
    import type * as inner from './node_modules/age-encryption/dist/recipients.js';

    declare const theirRecipients: (Recipient | inner.X25519Recipient | inner.HybridRecipient)[];
    declare const theirIdentities: (Identity | inner.X25519Identity | inner.HybridIdentity)[];
    declare const [pair, file]: [CryptoKeyPair, File];
    const [recipient, identity] = [new webauthn.WebAuthnRecipient(), new webauthn.WebAuthnIdentity()];

    for (const recipients of [recipient, [recipient, 'age1', ...theirRecipients]]) {
      new age.EncryptStream({ recipients });
      age.encrypt(file, { recipients });
      age.encryptSeekable(file, { recipients });
      age.rewrap(file, { identities: identity, to: { recipients } });
    }
    for (const identities of [identity, pair.privateKey, [identity, pair.privateKey, 'AGE', ...theirIdentities]]) {
      new age.DecryptStream({ identities });
      age.decrypt(file, { identities });
      age.openSeekable(file, { identities });
    }

    // @ts-expect-error
    age.encrypt(file, { recipients: identity });
    // @ts-expect-error
    age.encrypt(file, { recipients: new Encrypter() });
    // @ts-expect-error
    age.decrypt(file, { identities: new Decrypter() });
    // @ts-expect-error
    age.decrypt(file, { identities: pair });`,
  );
  const options = '--strict --exactOptionalPropertyTypes --skipLibCheck --module nodenext --target es2022';
  expect(shell(ROOT, `npx tsc --ignoreConfig --noEmit ${options} --lib es2023,dom ${path}`)).toBe('');
});
