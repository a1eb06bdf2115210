// Prompts, keys and progress, on a real terminal that util-linux's `script` provides.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decrypt, encrypt } from 'snowmelt/age';
import { describe } from 'vitest';
import { oracleTest } from '../support/outside.js';
import { KEYS, NOTE, newFolder, onTerminal, PASSPHRASE, TEMPLATE, typed } from './support.js';

const test = oracleTest('script');

/** The shell outlives the signal, and then shows the command's status and whether the terminal is as it was. */
const watched = (line) =>
  `ulimit -c 0; trap 'echo the shell was told' INT QUIT; was=$(stty -g); ${line}; echo "status $?"; [ $(stty -g) = $was ] && echo restored`;

const keys = (text) => [typed()[0], text];

describe.concurrent('a prompt', () => {
  test('hides what is typed, and restores the terminal', async ({ expect }) => {
    const { screen } = await onTerminal(watched('crypt -d note.pass'), [typed()]);
    expect(screen).toBe(`Enter passphrase: \n${NOTE}status 0\nrestored\n`);
  });

  test.for([
    ['Backspace', `${PASSPHRASE}é🔑\x7f\b`],
    ['Ctrl-U', `wrong words\x15${PASSPHRASE}`],
    ['Ctrl-W', `${PASSPHRASE}x \x17🔑`],
  ])('knows %s', async ([, text], { expect }) => {
    expect((await onTerminal('crypt -d note.pass', [typed(text)])).screen).toContain(NOTE);
  });

  test.for([
    ['Ctrl-C', '\x03', /^Enter passphrase.*: \n.*the shell was told\nstatus 130\nrestored\n$/s],
    ['Ctrl-\\', '\x1c', /the shell was told\nstatus 131\nrestored\n$/],
    ['Ctrl-D', '\x15\x04', /error: No answer was given.\nstatus 1\nrestored\n$/],
    ['bytes that are not UTF-8', Buffer.from([0xe9, 13]), /not UTF-8.*\nstatus 1\nrestored\n$/],
  ])('ends at %s', async ([, ending, expected], { expect }) => {
    const folder = newFolder();
    const dialogue = [keys(Buffer.concat([Buffer.from('half'), Buffer.from(ending)]))];
    const { screen } = await onTerminal(watched('crypt -p -o out note'), dialogue, 'ours', folder);
    expect(screen).toMatch(expected);
    expect(readdirSync(folder)).toEqual(readdirSync(TEMPLATE));
  });

  test.for([
    ['SIGTERM', 143],
    ['SIGHUP', 129],
  ])('restores the terminal at %s, and leaves no file', async ([signal, status], { expect }) => {
    const folder = newFolder();
    const kill = () => void process.kill(Number(readFileSync(join(folder, 'pid'))), signal);
    const line = watched(`sh -c 'echo $$ > pid; exec crypt -d -o out note.pass'`);
    const { screen } = await onTerminal(line, [keys(kill)], 'ours', folder);
    expect(screen).toContain(`status ${status}\nrestored\n`);
    expect(readdirSync(folder).filter((name) => name !== 'pid')).toEqual(readdirSync(TEMPLATE));
  });

  test('gives the terminal back at Ctrl-Z, and asks again afterwards', async ({ expect }) => {
    const line = `set -m; ${watched('crypt -d note.pass')}; fg`;
    const { screen } = await onTerminal(line, [keys('half\x1a'), typed()]);
    expect(screen).toMatch(new RegExp(`status 148\nrestored\n.*Enter passphrase: \n${NOTE}$`, 's'));
  });

  test('uses a terminal that is only standard input', async ({ expect }) => {
    expect((await onTerminal('setsid -w crypt -d note.pass', [typed()])).screen).toBe(`Enter passphrase: \n${NOTE}`);
  });

  test('leaves what follows the passphrase for the input, and shows armor after that', async ({ expect }) => {
    const dialogue = [keys('one\rone\rfirst\n'), [/Confirm passphrase: \r\n/, 'second\n'], [/second\r\n/, '\x04']];
    const { screen } = await onTerminal('crypt -p -a', dialogue);
    const [, armor] = /second\n(-----BEGIN.*)$/s.exec(screen);
    expect(`${Buffer.from(await decrypt(armor, { passphrase: 'one' }))}`).toBe('first\nsecond\n');
  });

  test("names a key's file, and comes for a new passphrase only after the old key has fitted", async ({ expect }) => {
    const { screen } = await onTerminal('crypt rewrap -i a.locked -p -o out note.age', [typed('wrong')]);
    expect(screen).toBe(
      'Enter passphrase for identity file "a.locked": \nsnowmelt: error: The passphrase for "a.locked" is wrong.\n',
    );
  });
});

/** Each line is made to wait for the other side by the named pipes `ready` and `go`, or by its data. */
describe.concurrent('the terminal stays as a neighbour left it', () => {
  const kept = (line) => `mkfifo ready go; ${line}; [ $(stty -g) = $(cat left) ] && echo kept`;
  /** The command has started once it has opened its key file. */
  const running = (rest) => `crypt -d -i ready ${rest}`;
  const change = (settings) => `exec 3> ready; stty ${settings} < /dev/tty; stty -g < /dev/tty > left`;

  test.for([
    ['a pager', `${running('note.age')} | { ${change('-icanon -echo')}; cat a.key >&3; exec 3>&-; cat; }`],
    ['another prompt, begun earlier', `stty -echo; { ${change('echo')}; cat a.key >&3; } | ${running('note.age')}`],
    ['a failure', `{ ${change('-echo')}; cat b.key >&3; } | ${running('note.age')}`],
    ...['INT', 'TERM'].map((signal) => [
      `SIG${signal}`,
      `{ ${change('-echo')}; kill -${signal} $(cat pid); cat go; } | { sh -c 'echo $$ > pid; exec ${running('note.age')}'; : > go; }`,
    ]),
  ])('with %s', async ([, line], { expect }) => {
    expect((await onTerminal(kept(line))).screen).toMatch(/kept\n$/);
  });

  test.for(['', '< /dev/null 2> /dev/null'])('after a prompt of our own %s', async (redirection, { expect }) => {
    // More output than a pipe holds keeps the command from ending.
    const long = 'head -c 3000000 /dev/zero | crypt -r $A > long';
    const pager = '{ head -c 1; stty -icanon -echo < /dev/tty; stty -g < /dev/tty > left; cat; } > /dev/null';
    const { screen } = await onTerminal(kept(`${long}; crypt -d -i a.locked long ${redirection} | ${pager}`), [
      typed(),
    ]);
    expect(screen).toMatch(/kept\n$/);
  });
});

const ARMOR = `${Buffer.from(await encrypt(NOTE, { passphrase: PASSPHRASE, workFactor: 8, armor: true }))}`;

describe.concurrent('on a terminal', () => {
  test.for([
    ['Ctrl-D', `${ARMOR}\x04`],
    ['a blank line and Ctrl-D', `${ARMOR}\n\x04`],
    ['no line end and Ctrl-D twice', `${ARMOR.trimEnd()}\x04\x04`],
  ])('pasted armor may be followed by %s, before the prompt', async ([, pasted], { expect }) => {
    // The command starts only when all of it waits in the terminal.
    const { screen } = await onTerminal('echo paste; read; crypt -d', [[/paste/, `\n${pasted}`], typed()]);
    expect(screen).toContain(`Enter passphrase: \n${NOTE}`);
  });

  test('one Ctrl-D after pasted armor is skipped at the prompt too, and a second ends it', async ({ expect }) => {
    const paste = (answer) => onTerminal('echo paste; crypt -d', [[/paste/, ARMOR], typed(answer)]);
    expect((await paste(`\x04${PASSPHRASE}`)).screen).toContain(NOTE);
    expect((await paste('\x04\x04')).screen).toContain('No answer');
  });

  test('pasted armor needs no Ctrl-D, and the prompt comes after it', async ({ expect }) => {
    const { screen } = await onTerminal('echo paste; crypt -d', [[/paste/, ARMOR], typed()]);
    expect(screen).toBe(`paste\n${ARMOR}Enter passphrase: \n${NOTE}`);
  });

  test('an error does not wait for the typing to end', async ({ expect }) => {
    expect(await onTerminal('crypt -r $A -o missing/out')).toMatchObject({ status: 1 });
  });

  test('rewrap refuses a file that was swapped during the prompt', async ({ expect }) => {
    const folder = newFolder();
    const other = await encrypt('another', { passphrase: PASSPHRASE, workFactor: 8 });
    const swap = () => {
      writeFileSync(join(folder, 'note.pass'), other);
      return `${PASSPHRASE}\r`;
    };
    const { screen } = await onTerminal('crypt rewrap -r $A -o note.pass note.pass', [keys(swap)], 'ours', folder);
    expect(screen).toContain('error: The input changed');
    expect(readFileSync(join(folder, 'note.pass'))).toEqual(Buffer.from(other));
  });

  test('keygen shows the public key once', async ({ expect }) => {
    expect((await onTerminal('keygen')).screen.match(/age1/g)).toHaveLength(1);
  });

  const trickle = 'while [ ! -e stop ] && cat note; do sleep 0.02; done';
  const DRAWN = /\r\d+\.\d MB, \d+\.\d MB\/s/;

  test('progress is drawn, and erased at the end', async ({ expect }) => {
    const folder = newFolder();
    const stop = () => void writeFileSync(join(folder, 'stop'), '');
    const { screen } = await onTerminal(`${trickle} | crypt -r $A -o out`, [[DRAWN, stop]], 'ours', folder);
    expect(screen).toMatch(/MB\/s *\r +\r$/);
    const plaintext = await decrypt(readFileSync(join(folder, 'out')), { identities: KEYS.a.identity });
    expect(`${Buffer.from(plaintext)}`).toMatch(new RegExp(`^(${NOTE})+$`));
  });

  test('Ctrl-C in mid-work leaves no file, although it also ends the input', async ({ expect }) => {
    const folder = newFolder();
    const line = watched(`${trickle} | crypt -r $A -o out`);
    const { screen } = await onTerminal(line, [[DRAWN, '\x03']], 'ours', folder);
    expect(screen).toContain('status 130\nrestored\n');
    expect(readdirSync(folder)).toEqual(readdirSync(TEMPLATE));
  });
});
