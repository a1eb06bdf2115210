// The command with plugins: Go's real ones, and one of our own for prompts and faults.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encrypt } from 'snowmelt/age';
import { describe, test } from 'vitest';
import { toBech32 } from '../../src/formats/age/keys/bech32.js';
import { inTheClear } from '../support/age-keys.js';
import { until } from '../support/events.js';
import { oracleTest } from '../support/outside.js';
import { base64, message, newPlugin, WORK } from '../support/plugins.js';
import { bash, KEYS, NOTE, newFolder, onTerminal, PASSPHRASE, resultOf, start, TEMPLATE, typed } from './support.js';

writeFileSync(join(TEMPLATE, 'clear.age'), await encrypt(NOTE, { recipients: [KEYS.a.recipient, inTheClear()] }));

const BATCH = 'export AGE_PASSPHRASE_WORK_FACTOR=4; with() { local word=$1; shift; AGE_PASSPHRASE=$word "$@"; };';
const CONVERT = 'age-plugin-pq -identity pq.key > plugin.key;';

describe.concurrent("with Go's plugins, each command opens the other's files", () => {
  oracleTest('go').for([
    [`${BATCH} with x crypt -e -j batchpass data | with x peer -d -j batchpass | cmp - data`, 0],
    [`${BATCH} with '${PASSPHRASE}' crypt -d -j batchpass note.pass`, 0, NOTE],
    [`${BATCH} AGE_PASSPHRASE_FD=5 crypt -e -j batchpass note 5< <(echo x) | with x peer -d -j batchpass`, 0, NOTE],
    [`${BATCH} with wrong crypt -d -j batchpass note.pass`, 1],
    [`${BATCH} with x crypt -e -j batchpass -r $A note`, 1],
    [`${BATCH} with x crypt -e -j batchpass -r $PQ note`, 1],
    [`${BATCH} with x crypt -j batchpass note`, 1],
    ['crypt -e -j batchpass note', 1],
    [`${CONVERT} crypt -e -i plugin.key data | peer -d -i pq.key | cmp - data`, 0],
    [`${CONVERT} peer -r $PQ note | crypt -d -i a.key -i plugin.key`, 0, NOTE],
    [`${CONVERT} crypt -e -i plugin.key -r $PQ note | peer -d -i plugin.key`, 0, NOTE],
    [`${CONVERT} crypt -e -i plugin.key -r $A note`, 1],
    [`${CONVERT} crypt -d -i plugin.key note.age`, 1],
  ])('%s', async ([line, status, printed = ''], { expect }) => {
    for (const side of ['ours', 'go']) {
      const result = await bash(line, side);
      expect([side, result.status, result.stdout], result.stderr).toEqual([side, status, printed]);
    }
  });

  oracleTest('go')("a plugin's key may be in a file with a passphrase", async ({ expect }) => {
    const lock = `${BATCH} ${CONVERT} with '${PASSPHRASE}' age -e -j batchpass -o locked plugin.key;`;
    const line = `${lock} crypt -e -i locked -o out note && peer -d -i pq.key out && crypt -d -i locked out`;
    expect((await onTerminal(line, [typed(), typed()])).screen.split(NOTE)).toHaveLength(3);
  });

  oracleTest('go')('rewrap takes them too, and keeps a file post-quantum', async ({ expect }) => {
    const rewrap = `${BATCH} ${CONVERT} with '${PASSPHRASE}' crypt rewrap -j batchpass -r $PQ -o out note.pass`;
    const { stdout, stderr } = await bash(
      `${rewrap}; peer -d -i plugin.key out; crypt rewrap -i plugin.key -r ${newPlugin().recipient} out`,
    );
    expect([stdout, stderr]).toEqual([NOTE, expect.stringContaining('the new ones must be too')]);
  });

  oracleTest('go')('batchpass is not left waiting for a passphrase on standard input', async ({ expect }) => {
    expect((await bash('echo x | AGE_PASSPHRASE_FD=0 crypt -e -j batchpass note')).stderr).toMatch(/must be 3 or more/);
  });

  oracleTest('go')('our own test plugin satisfies Go as well', async ({ expect }) => {
    const { recipient, identity } = newPlugin();
    for (const side of ['ours', 'go']) {
      const line = `crypt -R <(echo "${recipient}") -r $A note | peer -d -i <(echo ${identity})`;
      expect((await bash(line, side)).stdout).toBe(NOTE);
    }
  });
});

describe.concurrent("a plugin's questions", () => {
  const questions = [
    message('msg', 'Two\nlines\x1b[2J'),
    message('request-secret', 'PIN:'),
    message('request-public', 'Slot:'),
    message(`confirm ${base64('Go on')} ${base64('Stop')}`, 'Sure?'),
    message(`confirm ${base64('OK')}`, 'Insert it'),
    WORK,
  ];

  oracleTest('script')('are asked on the terminal, which shows only public answers', async ({ expect }) => {
    const plugin = newPlugin(questions);
    const dialogue = [
      [/PIN: $/, '1234\r'],
      [/Slot: $/, '9é\x7fa\r'],
      [/"Stop"\) $/, 'x\r2'],
      [/"OK"\) $/, '\r'],
    ];
    const { screen } = await onTerminal(`crypt -d -j ${plugin.name} clear.age`, dialogue);
    expect(screen.split('\n')).toEqual([
      `snowmelt: ${plugin.name} plugin: Two`,
      'lines\\u{1b}[2J',
      'PIN: ',
      'Slot: 9é\b \ba',
      'Sure? (press [1] for "Go on" or [2] for "Stop") ',
      'Insert it (press enter for "OK") ',
      ...NOTE.split('\n'),
    ]);
    expect(plugin.received().slice(-6, -1)).toEqual(['ok', 'ok; 1234', 'ok; 9a', 'ok no', 'ok yes']);
  });

  oracleTest('script')('wait until typed input has ended', async ({ expect }) => {
    const plugin = newPlugin([message('request-secret', 'PIN:'), WORK]);
    const dialogue = [
      [/type/, 'one\n'],
      [/one/, 'two\n\x04'],
      [/PIN: $/, '1234\r'],
    ];
    const line = `echo type; crypt -r ${plugin.recipient} -r $A -o out; crypt -d -i a.key out`;
    expect((await onTerminal(line, dialogue)).screen).toMatch(/PIN: \none\ntwo\n$/);
  });

  test('get "fail" where there is no terminal', async ({ expect }) => {
    const plugin = newPlugin(questions);
    const { stdout, stderr } = await bash(`crypt -d -j ${plugin.name} clear.age`);
    expect([stdout, stderr]).toEqual([NOTE, expect.stringContaining('no terminal')]);
    expect(plugin.received().slice(-6, -1)).toEqual(['ok', 'fail', 'fail', 'fail', 'fail']);
  });
});

describe.concurrent('a plugin leaves no output and no process', () => {
  test.for([
    ['if it is missing', undefined, /is not in any folder of PATH/],
    ['if it exits', [{ exit: 1 }], /ended before it was done/],
    ['if it sends garbage', [{ raw: 'hello\n', hang: 'stubbornly' }], /not a message/],
    ['if it never stops', [{ repeat: message('grease') }], /more than 2048 messages/],
  ])('%s', async ([, steps, cause], { expect }) => {
    for (const flags of ['-e', '-d']) {
      const folder = newFolder();
      // One in the working folder does not count.
      const plugin = newPlugin(steps, steps ? {} : { folder });
      const before = readdirSync(folder);
      const { status, stderr } = await bash(
        `PATH=.::$PATH crypt ${flags} -j ${plugin.name} -o out clear.age`,
        'ours',
        folder,
      );
      expect(stderr).toMatch(new RegExp(`^snowmelt: error: ${plugin.program} .*${cause.source}.*\n$`));
      expect([status, readdirSync(folder), plugin.isRunning()]).toEqual([1, before, false]);
    }
  });

  test('at SIGTERM, after a notice that the command is waiting', async ({ expect }) => {
    const [plugin, folder] = [newPlugin([{ hang: 'stubbornly' }]), newFolder()];
    const child = start(['-d', '-j', plugin.name, '-o', 'note', 'clear.age'], folder);
    child.stderr.once('data', () => plugin.untilHanging().then(() => child.kill()));
    expect(await resultOf(child)).toMatchObject({
      signal: 'SIGTERM',
      stderr: `snowmelt: waiting on ${plugin.name} plugin...\n`,
    });
    await until(() => !plugin.isRunning());
    expect(readFileSync(join(folder, 'note'), 'utf8')).toBe(NOTE);
  });

  oracleTest('script').for(['msg', 'request-secret'])('at Ctrl-C after a %s', async (type, { expect }) => {
    const [plugin, folder] = [newPlugin([message(type, 'Touch it'), { hang: 'stubbornly' }]), newFolder()];
    // The shell ignores the hang-up at its end, and so its children do.
    const line = `trap '' HUP; trap : INT; crypt -e -j ${plugin.name} -o out note; echo status $?`;
    expect((await onTerminal(line, [[/Touch it/, '\x03']], 'ours', folder)).screen).toContain('status 130');
    await until(() => !plugin.isRunning());
    expect(readdirSync(folder)).toEqual(readdirSync(TEMPLATE));
  });
});

describe.concurrent('the command', () => {
  test('goes on to the next key when a plugin fails, and tries plain keys first', async ({ expect }) => {
    const [broken, good, unused] = [newPlugin([{ exit: 1 }]), newPlugin(), newPlugin()];
    const { stdout, stderr } = await bash(
      `crypt -d -j missing -i <(echo ${broken.identity} ${good.identity}) clear.age; crypt -d -j ${unused.name} -i a.key clear.age`,
    );
    expect([stdout, stderr.match(/warning: \S+/g), unused.starts()]).toEqual([
      NOTE + NOTE,
      ['warning: age-plugin-missing', `warning: ${broken.program}`],
      [],
    ]);
  });

  test.for([
    ['crypt -e -j ../x note', /-j "..\/x" has a bad plugin name/],
    [`crypt -r ${toBech32('age1/bin/x', [1])} note`, /Line 1 of -r has a bad plugin name/],
    [
      `echo ${toBech32('age-plugin-x/../y-', [1])} | crypt -d -i - note.age`,
      /Line 1 of standard input has a bad plugin name/,
    ],
    [`echo ${newPlugin().identity} | keygen -y`, /only that plugin can print/],
    [`crypt -r ${newPlugin().identity} note`, /is a secret key.*-e -i/],
  ])('refuses %s', async ([line, cause], { expect }) => {
    expect(await bash(line)).toMatchObject({ status: 1, stdout: '', stderr: expect.stringMatching(cause) });
  });
});
