import { chmodSync, mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join, relative } from 'node:path';
import { DecryptStream, decrypt, EncryptStream, encrypt, generateIdentity, inspect, rewrap } from 'snowmelt/age';
import { pluginIdentity, pluginRecipient } from 'snowmelt/age/plugins';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { toBech32 } from '../../src/formats/age/keys/bech32.js';
import { inTheClear } from '../support/age-keys.js';
import { utf8 } from '../support/bytes.js';
import { until } from '../support/events.js';
import { expectError, expectRefusal, rejection } from '../support/expect.js';
import { scratchFolder } from '../support/install.js';
import { base64, message, newPlugin, PLUGIN_FOLDER, WORK } from '../support/plugins.js';
import { attempt } from '../support/streams.js';

const HELLO = utf8('hello');
const [classical, hybrid] = [generateIdentity(), generateIdentity({ postQuantum: true })];
const FILE = await encrypt(HELLO, { recipients: [classical.recipient, inTheClear()] });
const scratch = scratchFolder();

const encryptTo = ({ recipient }, prompts, signal) =>
  encrypt(HELLO, { recipients: pluginRecipient(recipient, prompts), signal });
const decryptWith = ({ identity }, prompts, signal) =>
  decrypt(FILE, { identities: pluginIdentity(identity, prompts), signal });

const usePath = (...folders) => void vi.stubEnv('PATH', folders.join(delimiter));
beforeEach(() => usePath(PLUGIN_FOLDER));
afterEach(() => void vi.unstubAllEnvs());

describe('a plugin', () => {
  test('gets its key and the file key, and its stanza goes in the header', async () => {
    const plugin = newPlugin();
    const recipients = pluginRecipient(`# a comment\n${plugin.recipient.toUpperCase()}\n`);
    expect(await decrypt(await encrypt(HELLO, { recipients }), { identities: inTheClear() })).toEqual(HELLO);
    expect(plugin.received()).toEqual([
      `add-recipient ${plugin.recipient}`,
      expect.stringMatching(/^wrap-file-key; /),
      'extension-labels',
      'done',
      'ok',
    ]);
    expect(plugin.starts()).toMatchObject([{ args: ['--age-plugin=recipient-v1'], cwd: realpathSync(tmpdir()) }]);
    expect(plugin.isRunning()).toBe(false);
  });

  test('gets its identity and every stanza, and gives the file key', async () => {
    const plugin = newPlugin();
    expect(await decrypt(FILE, { identities: pluginIdentity(utf8(plugin.identity.toLowerCase())) })).toEqual(HELLO);
    expect(plugin.received()).toEqual([
      `add-identity ${plugin.identity}`,
      expect.stringMatching(/^recipient-stanza 0 X25519 \S{43}; /),
      expect.stringMatching(/^recipient-stanza 0 clear a; /),
      'done',
      'ok',
    ]);
    expect(plugin.starts()).toMatchObject([{ args: ['--age-plugin=identity-v1'] }]);
  });

  test('can be named, and can encrypt to an identity', async () => {
    const plugin = newPlugin(undefined, { name: 'named' });
    await encrypt(HELLO, { recipients: [pluginRecipient({ plugin: 'NameD' }), pluginRecipient(plugin.identity)] });
    expect(plugin.received().filter((text) => text.startsWith('add-'))).toEqual([
      `add-identity ${toBech32('age-plugin-named-', []).toUpperCase()}`,
      `add-identity ${plugin.identity}`,
    ]);
  });

  test('that finds no stanza of its own lets the next identity try', async () => {
    const identities = pluginIdentity(newPlugin([]).identity);
    expectError(await rejection(decrypt(FILE, { identities })), 'WRONG_KEY');
    expect(await decrypt(FILE, { identities: [identities, inTheClear()] })).toEqual(HELLO);
  });

  test('is not started by key text, nor when a plain key fits', async () => {
    const plugin = newPlugin();
    for (const act of [
      () => new EncryptStream({ recipients: plugin.recipient }),
      () => new DecryptStream({ identities: plugin.identity }),
    ])
      expectRefusal(act, 'UNSUPPORTED', /snowmelt\/age\/plugins/);
    await decrypt(FILE, { identities: [pluginIdentity(plugin.identity), classical.identity] });
    expect(plugin.starts()).toEqual([]);
  });

  test('is ended if it stays after its work, however it resists', async () => {
    const plugin = newPlugin([WORK, { raw: message('done'), hang: 'stubbornly' }]);
    expect([await decryptWith(plugin), plugin.isRunning()]).toEqual([HELLO, false]);
  });
});

describe('the program', () => {
  test.each(['../x', 'a/b', 'a\\b', '$(x)', 'a;b', 'c:x', '', 'a b', 'a\n', 'é', 7])('is never named %j', (name) => {
    const isWord = /^[!-~]*$/.test(name) && name !== 7;
    const keys = isWord ? [toBech32(`age1${name}`, [1]), toBech32(`age-plugin-${name}-`, [1])] : [];
    for (const key of [{ plugin: name }, ...keys])
      for (const make of [pluginRecipient, pluginIdentity]) expectRefusal(() => make(key), 'INVALID_ARGUMENT', /name/);
  });

  test('is the first on PATH that can be run, and is never in the working folder', async () => {
    const folders = ['relative', 'folder', 'unexecutable', 'first', 'second'].map((name) => join(scratch, name));
    for (const folder of folders) mkdirSync(folder);
    const [near, , plain, first] = folders.map(
      (folder, i) => i !== 1 && newPlugin(undefined, { folder, name: 'twin' }),
    );
    mkdirSync(join(folders[1], first.program));
    chmodSync(plain.path, 0o644);
    const before = process.cwd();
    process.chdir(folders[0]);
    try {
      const nearby = ['', '.', relative(folders[0], folders[4])];
      usePath(...nearby);
      expectError(await rejection(encryptTo(first)), 'UNSUPPORTED', /^age-plugin-twin is needed/);
      usePath(...nearby, ...folders.slice(1));
      await encryptTo(first);
    } finally {
      process.chdir(before);
    }
    expect([near.starts(), first.starts()]).toMatchObject([[], [{ path: folders.slice(1).join(delimiter) }]]);
  });

  test('that cannot be started is named', async () => {
    const plugin = newPlugin();
    writeFileSync(plugin.path, '#!/no/such/interpreter\n');
    expectError(
      await rejection(encryptTo(plugin)),
      'PLUGIN_FAILED',
      new RegExp(`^${plugin.program} could not be started`),
    );
  });

  test('that ends is not waited for, although its own child keeps the pipe open', async () => {
    const plugin = newPlugin();
    // The child lives until its input is closed.
    writeFileSync(plugin.path, '#!/bin/sh\nexec 3<&0\n/bin/cat <&3 4>&1 > /dev/null &\nexit 4\n');
    expectError(await rejection(encryptTo(plugin)), 'PLUGIN_FAILED', /exit status 4/);
  });
});

test('bad keys and prompts are refused at once', () => {
  const { recipient, identity } = newPlugin();
  for (const [key, prompts, cause] of [
    [recipient, undefined, /an identity/],
    [classical.identity, undefined, /not the key of a plugin/],
    [`${identity}\n${identity}`, undefined, /second key/],
    [identity.slice(0, -1), undefined, /mistyped/],
    [{ name: 'x' }, undefined, /plugin/],
    [undefined, undefined, /key/],
    [identity, { secret() {} }, /requestSecret/],
    [identity, { message: 'hello' }, /function/],
  ])
    expectRefusal(() => pluginIdentity(key, prompts), 'INVALID_ARGUMENT', cause);
});

describe('prompts', () => {
  const questions = [
    message('msg', 'Touch it ☝'),
    message('request-secret', 'PIN:'),
    message('request-public', 'Slot:'),
    message(`confirm ${base64('Go on')} ${base64('Stop')}`, 'Sure?'),
    message(`confirm ${base64('OK')}`, 'Insert it'),
    message('grease-1 a b', 'x'.repeat(48)),
  ];
  const replies = (plugin) => plugin.received().slice(-7, -1);

  test.each([encryptTo, decryptWith])('reach the user, and unknown messages are unsupported (%#)', async (use) => {
    const plugin = newPlugin([...questions, WORK]);
    const prompts = {
      message: vi.fn(),
      requestSecret: vi.fn(async () => 'ü'.repeat(24)),
      requestPublic: vi.fn(() => ''),
      confirm: vi.fn((_, yes) => yes === 'OK'),
    };
    await use(plugin, prompts);
    expect(Object.values(prompts).flatMap(({ mock }) => mock.calls)).toEqual([
      ['Touch it ☝'],
      ['PIN:'],
      ['Slot:'],
      ['Sure?', 'Go on', 'Stop'],
      ['Insert it', 'OK', undefined],
    ]);
    expect(replies(plugin)).toEqual(['ok', `ok; ${'ü'.repeat(24)}`, 'ok', 'ok no', 'ok yes', 'unsupported']);
  });

  test.each([undefined, { requestSecret: () => null, confirm() {} }])(
    'that are missing or give nothing answer fail',
    async (prompts) => {
      const plugin = newPlugin([...questions, WORK]);
      await decryptWith(plugin, prompts);
      expect(replies(plugin)).toEqual([...Array(5).fill('fail'), 'unsupported']);
    },
  );

  test('that throw, or answer with the wrong type, end the plugin', async () => {
    const [plugin, reason] = [newPlugin([...questions, WORK]), new Error('cancelled')];
    expect(await rejection(decryptWith(plugin, { message: () => Promise.reject(reason) }))).toBe(reason);
    expectError(await rejection(decryptWith(plugin, { requestSecret: () => 1234 })), 'INVALID_ARGUMENT', /a string/);
    expectError(await rejection(decryptWith(plugin, { confirm: () => 'no' })), 'INVALID_ARGUMENT', /true or false/);
    expect(plugin.isRunning()).toBe(false);
  });
});

describe('a faulty plugin is named and ended, and nothing is written:', () => {
  const fileKey = (words = 'file-key 0', length = 16) => message(words, 'k'.repeat(length));
  const garbage = (raw) => [[{ raw, hang: true }], /not a message/];
  test.for([
    ['an early exit', encryptTo, [{ exit: 3 }], /ended before it was done \(exit status 3\)/],
    ['an exit after its stanza', encryptTo, [WORK, { exit: 0 }], /ended before/],
    ['an exit after its file key', decryptWith, [WORK, { exit: 0 }], /ended before/],
    ['no stanza', encryptTo, [], /gave no stanza/],
    ['an error', encryptTo, [WORK, message('error recipient 0', 'no\x1b\ncard.')], /failed: no card\.$/],
    ['a line of garbage', decryptWith, ...garbage('hello\n')],
    ['garbage with no line end', decryptWith, ...garbage('\x00\xff')],
    ['a bad body', encryptTo, ...garbage('-> msg\n!\n')],
    ['an endless line', encryptTo, [{ raw: '-> ', repeat: 'a'.repeat(9999) }], /more than 4 MiB/],
    [
      'an endless body',
      decryptWith,
      [{ raw: '-> msg\n', repeat: `${'A'.repeat(64)}\n`.repeat(99) }],
      /more than 4 MiB/,
    ],
    ['endless messages', decryptWith, [{ repeat: message('msg') }], /more than 2048 messages/],
    ['a stanza for another file', encryptTo, [message('recipient-stanza 1 a')], /recipient-stanza message/],
    ['a stanza with no type', encryptTo, [message('recipient-stanza 0')], /recipient-stanza message/],
    ['labels twice', encryptTo, [WORK, message('labels'), message('labels a')], /labels message/],
    ['a key for another file', decryptWith, [fileKey('file-key 1')], /file-key message/],
    ['a short key', decryptWith, [fileKey(undefined, 15)], /file-key message/],
    ['a key twice', decryptWith, [WORK, fileKey()], /file-key message/],
    ['no choice', decryptWith, [message('confirm')], /confirm message/],
    ['a choice that is not base64', decryptWith, [message('confirm AA !')], /confirm message/],
  ])('%s', async ([, use, steps, cause]) => {
    const plugin = newPlugin(steps);
    const { chunks, error } = await (use === encryptTo
      ? attempt(new EncryptStream({ recipients: pluginRecipient(plugin.recipient) }), [HELLO])
      : attempt(new DecryptStream({ identities: pluginIdentity(plugin.identity) }), [FILE]));
    expect(error).toMatchObject({
      name: 'SnowmeltError',
      code: 'PLUGIN_FAILED',
      message: expect.stringMatching(cause),
    });
    expect([error.message.split(' ')[0], chunks, plugin.isRunning()]).toEqual([plugin.program, [], false]);
  });
});

test("a plugin's error does not show its secret key", async () => {
  const { identity } = newPlugin([], { name: 'talkative' });
  const plugin = newPlugin([message('error identity 0', `bad ${identity}`)], { name: 'talkative' });
  expectError(await rejection(decryptWith(plugin)), 'PLUGIN_FAILED', /failed: bad the key\.$/);
});

describe('a signal ends a plugin', () => {
  test.each([encryptTo, decryptWith])('that is silent (%#)', async (use) => {
    const [plugin, controller] = [newPlugin([{ hang: 'stubbornly' }]), new AbortController()];
    const outcome = rejection(use(plugin, {}, controller.signal));
    await plugin.untilHanging();
    controller.abort('enough');
    expect(await outcome).toBe('enough');
    await until(() => !plugin.isRunning());
  });

  test('that waits for the user', async () => {
    const [plugin, controller] = [newPlugin([message('request-secret')]), new AbortController()];
    const requestSecret = () => new Promise(() => controller.abort('enough'));
    expect(await rejection(decryptWith(plugin, { requestSecret }, controller.signal))).toBe('enough');
    await until(() => !plugin.isRunning());
  });
});

describe('labels', () => {
  const labelled = (words) => pluginRecipient(newPlugin([message(`labels${words}`), WORK]).recipient);

  test('from a plugin let it stand beside post-quantum keys, and no others', async () => {
    const [strong, plain] = [labelled(' postquantum'), labelled('')];
    const file = await encrypt(HELLO, { recipients: [strong, hybrid.recipient] });
    expect((await inspect(file)).stanzaTypes).toEqual(['clear', 'mlkem768x25519']);
    await rewrap(file, { identities: hybrid.identity, to: { recipients: strong } });
    for (const recipients of [
      [strong, classical.recipient],
      [hybrid.recipient, plain],
    ])
      expect(await rejection(encrypt(HELLO, { recipients }))).toMatchObject({ reason: 'mixed-recipients' });
    const weakening = rewrap(file, { identities: hybrid.identity, to: { recipients: plain } });
    expect(await rejection(weakening)).toMatchObject({ reason: 'needs-post-quantum' });
  });
});
