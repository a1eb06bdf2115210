// The command as a process: signals, pipes, memory and messages. These need nothing but Node.

import { once } from 'node:events';
import {
  appendFileSync,
  chmodSync,
  chownSync,
  closeSync,
  openSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { decrypt, encrypt } from 'snowmelt/age';
import { describe, test } from 'vitest';
import { KEYS as SSH } from '../support/age-keys.js';
import { seeded } from '../support/bytes.js';
import { until } from '../support/events.js';
import { temporaryFiles } from '../support/open-files.js';
import { newPlugin } from '../support/plugins.js';
import { DATA, KEYS, NOTE, newFolder, resultOf, start, TEMPLATE } from './support.js';

const [A, B] = [KEYS.a.recipient, KEYS.b.recipient];
const MiB = 2 ** 20;
/** Longer than all the buffers that reading uses again, and enough to start threads. */
const LONG = Buffer.from(seeded(2).bytes(5 * MiB + 1));
const LONG_FILE = await encrypt(LONG, { recipients: A });
const POST_QUANTUM_FILE = await encrypt(NOTE, { recipients: KEYS.pq.recipient });

function run(args, input, folder = newFolder()) {
  const child = start(args, folder);
  const result = resultOf(child);
  child.stdin.end(input);
  return result;
}

const opened = async (file, { identity }) => Buffer.from(await decrypt(file, { identities: identity }));

function withPreload(source) {
  const path = join(newFolder(''), 'preload.cjs');
  writeFileSync(path, source);
  return { flags: ['--require', path] };
}

describe.concurrent.for([
  ['a file', 'a file'],
  ['a file', 'a pipe'],
  ['a pipe', 'a file'],
  ['a pipe', 'a pipe'],
])('from %s to %s', ([from, to]) => {
  async function through(args, input) {
    const folder = newFolder();
    writeFileSync(join(folder, 'in'), input);
    const files = [...(to === 'a file' ? ['-o', 'out'] : []), ...(from === 'a file' ? ['in'] : [])];
    const { status, bytes, stderr } = await run([...args, ...files], from === 'a pipe' ? input : '', folder);
    if (status !== 0 || stderr !== '') throw new Error(`It ended with ${status}: ${stderr}`);
    return to === 'a file' ? readFileSync(join(folder, 'out')) : bytes;
  }

  test('every byte is encrypted', async ({ expect }) => {
    expect(LONG.equals(await opened(await through(['-r', A], LONG), KEYS.a))).toBe(true);
  });

  test('every byte is decrypted', async ({ expect }) => {
    expect(LONG.equals(await through(['-d', '-i', 'b.locked', '-i', 'a.key'], LONG_FILE))).toBe(true);
  });

  test('every byte is rewrapped', async ({ expect }) => {
    expect(LONG.equals(await opened(await through(['rewrap', '-i', 'a.key', '-r', B], LONG_FILE), KEYS.b))).toBe(true);
  });
});

describe.concurrent('the command', () => {
  test.for(['SIGINT', 'SIGTERM', 'SIGHUP'].flatMap((signal) => ['', '--no-addons'].map((flag) => [signal, flag])))(
    'dies of %s, and leaves the old file alone %s',
    async ([signal, flag], { expect }) => {
      const folder = newFolder();
      const child = start(['-d', '-i', 'a.key', '-o', 'note'], folder, { flags: flag ? [flag] : [] });
      const result = resultOf(child);
      child.stdin.write(LONG_FILE.subarray(0, 2 * MiB));
      await until(() => temporaryFiles(folder, child.pid).some((path) => statSync(path).size > 0));
      child.kill(signal);
      expect(await result).toMatchObject({ signal, stderr: '' });
      expect([readdirSync(folder), readFileSync(join(folder, 'note'), 'utf8')]).toEqual([readdirSync(TEMPLATE), NOTE]);
    },
  );

  test.for(['by name', 'as standard input'])(
    'refuses a file that changes, read %s into a pipe',
    async (way, { expect }) => {
      const path = join(newFolder(), 'in');
      writeFileSync(path, LONG);
      const input = openSync(path);
      const child = start(['-r', A, way === 'by name' ? path : '-'], TEMPLATE, { stdio: [input, 'pipe', 'pipe'] });
      closeSync(input);
      // The command cannot get to the end of its input while this handler keeps the pipe from being read.
      child.stdout.once('data', () => appendFileSync(path, 'more'));
      const { status, stderr, bytes } = await resultOf(child);
      expect([status, stderr]).toEqual([1, expect.stringContaining('changed while it was read')]);
      await expect(opened(bytes, KEYS.a)).rejects.toMatchObject({ name: 'SnowmeltError' });
    },
  );

  test('makes plaintext private and its own, whatever the file that it replaces allowed', async ({ expect }) => {
    const folder = newFolder();
    const path = join(folder, 'data');
    chmodSync(path, 0o664);
    if (process.getuid() === 0) chownSync(path, 1234, 5678);
    await run(['-d', '-i', 'a.key', '-o', 'data', 'note.age'], '', folder);
    const { mode, uid } = statSync(path);
    expect([readFileSync(path, 'utf8'), mode & 0o777, uid]).toEqual([NOTE, 0o600, process.getuid()]);
  });

  test.for([[[]], [['-o', 'out']]])(
    'fails on a wrong key while its input is still open, with %j',
    async ([output], { expect }) => {
      const child = start(['-d', '-i', 'b.key', ...output], newFolder());
      child.stdin.write(LONG_FILE.subarray(0, 1000));
      expect(await resultOf(child)).toMatchObject({ status: 1, stdout: '' });
    },
  );

  test('hands on a whole chunk before more input comes', async ({ expect }) => {
    const child = start(['-d', '-i', 'a.key'], newFolder());
    const result = resultOf(child);
    const file = readFileSync(join(TEMPLATE, 'data.age'));
    child.stdin.write(file.subarray(0, 70_000));
    await once(child.stdout, 'data');
    child.stdin.end(file.subarray(70_000));
    expect(DATA.equals((await result).bytes)).toBe(true);
  });

  test('ends in silence when its reader hangs up', async ({ expect }) => {
    const child = start(['-r', A, '/dev/zero'], newFolder());
    child.stdout.once('data', () => child.stdout.destroy());
    expect(await resultOf(child)).toMatchObject({ signal: 'SIGPIPE', stderr: '' });
  });

  test('waits for a slow reader when standard output does not block', async ({ expect }) => {
    // Python sets the descriptor not to block. The reader starts once a write has found it full.
    const preload = `const fs = require('fs'); const { writev } = fs;
      require('child_process').execSync('python3 -c "import os; os.set_blocking(3, False)"', { stdio: ['ignore', 'ignore', 2, 1] });
      fs.writev = (...args) => { const done = args.pop(); writev(...args, (error, count) => (error && fs.writeSync(2, 'full'), done(error, count))); };`;
    const child = start(['-d', '-i', 'a.key'], newFolder(), withPreload(preload));
    const result = resultOf(child);
    child.stdout.pause();
    child.stderr.once('data', () => child.stdout.resume());
    child.stdin.end(LONG_FILE);
    const { status, bytes, stderr } = await result;
    expect([status, bytes.length, LONG.equals(bytes)], stderr).toEqual([0, LONG.length, true]);
  });

  test('rewraps a header that comes in small pieces', async ({ expect }) => {
    const child = start(['rewrap', '-i', 'a.key', '-r', B], newFolder());
    const result = resultOf(child);
    const file = readFileSync(join(TEMPLATE, 'note.age'));
    for (let at = 0; at < file.length; at += 3) await sleep(5, child.stdin.write(file.subarray(at, at + 3)));
    child.stdin.end();
    expect(`${await opened((await result).bytes, KEYS.b)}`).toBe(NOTE);
  });

  test('rewraps in place, and the file keeps its mode and owners', async ({ expect }) => {
    const folder = newFolder();
    const path = join(folder, 'data.age');
    chmodSync(path, 0o640);
    if (process.getuid() === 0) chownSync(path, 1234, 5678);
    const { mode, uid, gid } = statSync(path);
    await run(['rewrap', '-i', 'a.key', '-r', B, '-o', 'data.age', 'data.age'], '', folder);
    expect(DATA.equals(await opened(readFileSync(path), KEYS.b))).toBe(true);
    expect(statSync(path)).toMatchObject({ mode, uid, gid });
  });

  test('describes a file', async ({ expect }) => {
    const { stdout } = await run(['inspect', 'note.asc']);
    expect(stdout).toMatch(
      new RegExp(`armored\nRecipients: +X25519\nPost-quantum: +no\nPlaintext: +${NOTE.length} bytes\n`),
    );
  });
});

test('memory stays flat through pipes', async ({ expect }) => {
  const folder = newFolder();
  const reportPeak = withPreload('process.on("exit", () => console.error(process.resourceUsage().maxRSS))');
  async function peaksInMiB(length) {
    const children = [];
    for (const args of [
      ['-r', A],
      ['rewrap', '-i', 'a.key', '-r', B],
      ['-d', '-i', 'b.key'],
    ]) {
      children.push(start(args, folder, { ...reportPeak, stdio: [children.at(-1)?.stdout ?? 'pipe', 'pipe', 'pipe'] }));
    }
    const peaks = children.map(async ({ stderr }) => Number((await stderr.toArray()).join('')) / 1024);
    const feeding = pipeline(Array(length / MiB).fill(LONG.subarray(0, MiB)), children[0].stdin);
    let count = 0;
    for await (const bytes of children[2].stdout) count += bytes.length;
    await feeding;
    expect(count).toBe(length);
    return Promise.all(peaks);
  }
  const [short, long] = [await peaksInMiB(MiB), await peaksInMiB(192 * MiB)];
  expect(Math.min(...short)).toBeGreaterThan(10);
  expect(Math.max(...long.map((peak, i) => peak - short[i]))).toBeLessThan(96);
});

describe.concurrent('a message', () => {
  const secret = KEYS.a.identity;
  const mistyped = (key) => key.slice(0, -1) + (key.endsWith('2') ? '3' : '2');

  test.for(
    [
      [['-r', A, '-r', mistyped(B), 'note'], '', /Line 1 of -r number 2 is mistyped/],
      [['-r', A, '-R', '-', 'note'], `# list\n${B}\nnonsense`, /Line 3 of standard input is not a key/],
      [['-r', secret, 'note'], '', /is a secret key.*snowmelt keygen -y/],
      [['-R', '-', 'note'], '', /standard input holds no key/],
      [['-R', '-', 'note'], `${A}\n`.repeat(1025), /at most 1024 recipients/],
      [['-d', '-i', 'b.key', '-i', '-', 'note.age'], mistyped(secret), /Line 1 of standard input is mistyped/],
      [['-d', '-i', 'b.locked', '-i', '-', 'note.age'], A, /Line 1 of standard input is a public key/],
      [['-d', '-i', secret, 'note.age'], '', /Cannot read a secret key that was given as a name/],
      [['-d', '-i', '/dev/zero', 'note.age'], '', /"\/dev\/zero": it is over 4 MiB/],
      [['-d', '-i', 'a.key', 'note.pass'], '', /Leave out -i/],
      [['-d', '-i', 'a.locked', 'note.pass'], '', /Leave out -i/],
      [['-d', '-i', 'note.age', 'data.age'], '', /"note.age" is an encrypted file, but not one with a passphrase/],
      [['-d', '-i', '-', 'note.age'], 'age-encryption.org/v1\n', /Cannot unlock standard input/],
      [['-d', '-i', '-', 'note.age'], '#'.repeat(32), /standard input holds no key/],
      [['-r', A, '-r', KEYS.pq.recipient, 'note'], '', /cannot be mixed/],
      [['rewrap', '-i', 'pq.key', '-r', B], POST_QUANTUM_FILE, /so the new ones must be too/],
      [['-d', 'note.age'], '', /with -i/],
      [['verify', '-i', 'a.key', 'note.age'], '', /no such subcommand: "verify"/],
      [
        ['-d', '-i', newPlugin([], { name: 'my_key.2' }).identity, 'note.age'],
        '',
        /a secret key that was given as a name/,
      ],
      [['-R', 'note.age', 'note'], '', /"note.age" is an encrypted file/],
      [['-e', '-i', '-', 'note'], SSH.shortRsa.plain, /standard input is an RSA key of under 2048 bits/],
      [['decrypt'], '', /no such subcommand: "decrypt"/],
      [['note', '-r', A], '', /Flags must come before the input/],
      [['-d', '-i', 'a.key'], JSON.stringify(readFileSync(join(TEMPLATE, 'note.asc'), 'utf8')), /in quotes/],
      [['-d'], `${readFileSync(join(TEMPLATE, 'note.pass'), 'latin1').replace(' 8\n', ' 23\n')}`, /work factor is 23/],
      [['-d', 'note.pass'], '', /no terminal/],
      [['-d', '-i', 'a.locked'], ' '.repeat(10 * MiB), /armor ends without/],
      [['-r', A, '-o', 'note', ''], '', /input's name is empty/],
      [['-d', '-i', 'a.key', '-o', '', 'note.age'], '', /value of -o is empty/],
      [['-d', '-i', 'a.key', '--output=', 'note.age'], '', /value of --output is empty/],
      [['keygen', '-o', ''], '', /value of -o is empty/],
      [['rewrap', '-i', 'a.key', '-r', B, '-o', 'note', ''], '', /input's name is empty/],
      [['-r', `${A} # spare key ${B}`, '-o', 'note', 'data'], '', /key inside a # comment/],
      [['-r', A, '-R', '-', 'note'], `${SSH.ecdsa.line.trim()} ${B}`, /another key in an SSH key's comment/],
      [['-R', '-', 'note'], `expiry-time="20200101" ${SSH.ed25519.line}`, /options.*remove that text/],
      [[`-p=${secret}`], '', /-p takes no value/],
      [['-r', A, 'gone\x1b[2J\u202e'], '', /Cannot read "gone\\u\{1b\}\[2J\\u\{202e\}": no such file/],
      [['-r', A, '-o', 'missing/out', 'note'], '', /Cannot write "missing\/out": no such file/],
      [['keygen', '-y'], `${secret}\n\n${mistyped(secret)}`, /Line 3 of standard input is mistyped/],
      [['keygen', '-o', 'note'], '', /Cannot create "note": file already exists/],
      [['rewrap', '-i', 'a.key', '-o', 'note', 'note.age'], '', /either new recipients with -r or -R, or -p/],
      [['rewrap', '-i', 'a.key', '-r', B, '-o', 'note', 'note.asc'], '', /armored file cannot be rewrapped/],
      [['rewrap', '-i', 'b.key', '-r', B, '-o', 'note', 'note.age'], '', /None of the identities/],
      [['rewrap', '-i', 'a.key', '-r', B, '-o', 'note'], LONG_FILE.subarray(0, 175), /inside its header/],
      [['rewrap', '-i', 'a.key', '-r', B, '-o', 'a.key', 'note.age'], '', /"a.key": it is one of the key files/],
    ].map(([args, input, expected]) => [expected, args, input]),
  )('says %s', async ([expected, args, input], { expect }) => {
    const folder = newFolder();
    const { status, stdout, stderr } = await run(args, input, folder);
    expect(stderr).toMatch(expected);
    expect(stderr).toMatch(/^snowmelt: error: [ -~]+[.?]\n$/);
    // Neither a secret, nor the name of one of the library's functions or options.
    expect(stderr).not.toContain(secret.slice(16, 40));
    expect(stderr).not.toMatch(/\(\)|\[\d+\]|\b[a-z]+[A-Z]/);
    expect([status > 0, stdout, readFileSync(join(folder, 'note'), 'utf8')]).toEqual([true, '', NOTE]);
  });
});
