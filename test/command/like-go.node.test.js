// Each line runs once with our command and once with Go's. What one encrypts, the other decrypts, as `peer`.
import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect } from 'vitest';
import { settings } from '#host';
import { oracleTest } from '../support/outside.js';
import { bash, IS_BUN, KEYS, NOTE, newFolder, onTerminal, PASSPHRASE, TEMPLATE, typed } from './support.js';

const [A, B, PQ] = Object.values(KEYS).map(({ recipient }) => `${recipient}\n`);

beforeAll(async () => {
  if (!(await settings()).hasOracle) return;
  const made = await bash(
    `set -e; new() { ssh-keygen -q -C comment -N '' -f "$@"; }
    lock() { cp $1 $2; ssh-keygen -q -p -a 2 -N '${PASSPHRASE}' -f "\${@:2}"; }
    new ed -t ed25519; new other -t ed25519; new rsa -t rsa -b 2048; new short -t rsa -b 1024; new ecdsa -t ecdsa
    lock ed ed.locked; lock rsa rsa.locked; lock other other.locked; lock rsa pem.locked -m PEM; cp rsa.pub pem.locked.pub
    lock rsa pkcs8.locked -m PKCS8; lock ed ed.gcm -Z aes256-gcm@openssh.com; lock rsa rsa.chacha -Z chacha20-poly1305@openssh.com
    lock ed ed.aes128 -Z aes128-ctr
    cp rsa pkcs1; ssh-keygen -q -p -N '' -m PEM -f pkcs1; cp rsa pkcs8; ssh-keygen -q -p -N '' -m PKCS8 -f pkcs8
    node -p "crypto.generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' })" > ed.pkcs8`,
    'go',
    TEMPLATE,
  );
  expect(made).toMatchObject({ status: 0 });
});

/** A line, its exit status, and what it prints. Lines that end in `cmp` print nothing if the plaintext is right. */
const SAME = [
  // Keys.
  ['crypt -r $A data | peer -d -i a.key | cmp - data', 0],
  [
    'crypt -e -a -r $A -r $B -o out data && head -1 out && peer -d -i b.key out | cmp - data',
    0,
    '-----BEGIN AGE ENCRYPTED FILE-----\n',
  ],
  ['crypt -r $PQ < note | peer -d -i a.key -i pq.key', 0, NOTE],
  ['crypt -r $PQ -r $A note', 1],
  ['crypt -r "$A"x note', 1],
  ['crypt -r $A -r $A note | peer -d -i a.key', 0, NOTE],
  ['printf "# two\\r\\n\\r\\n$A\\r\\n$B" > list; crypt -R list note | peer -d -i b.key', 0, NOTE],
  ['echo $A | crypt -R - note | peer -d -i a.key', 0, NOTE],
  ['crypt -R <(echo $A) <(cat note) | peer -d -i <(cat a.key)', 0, NOTE],
  ['crypt -R /dev/null -r $A note', 1],
  ['crypt -R a.key note', 1],
  ['cat a.key b.key > two; crypt -e -i two note | peer -d -i b.key', 0, NOTE],
  ['crypt -d -i - note.age < a.key', 0, NOTE],
  ['crypt -d -i b.key note.age', 1],
  ['crypt -d -i a.key -i note note.age', 1],
  ['crypt -d -i b.locked -i a.key note.asc', 0, NOTE],
  ['echo secret | crypt -p note', 1],

  // SSH keys.
  ['crypt -R ed.pub data | peer -d -i ed | cmp - data', 0],
  ['crypt -r "$(cat rsa.pub)" data | peer -d -i ed -i rsa | cmp - data', 0],
  ['crypt -R rsa.pub -o out note && peer -d -i pkcs1 out && peer -d -i pkcs8 out', 0, NOTE + NOTE],
  ['crypt -e -i ed -i rsa.locked -o out note && peer -d -i ed out && peer -d -i rsa out', 0, NOTE + NOTE],
  ['peer -R ed.pub note | crypt -d -i other.locked -i ed', 0, NOTE],
  ['crypt -e -i ed.pkcs8 note | peer -d -i ed.pkcs8', 0, NOTE],
  ['cat ed ed.pub note > keys; crypt -e -i keys note | peer -d -i keys', 0, NOTE],
  [
    'cat ecdsa.pub short.pub ed.pub > list; crypt -R list note 2> said | peer -d -i ed; grep -c warning said',
    0,
    `${NOTE}2\n`,
  ],
  ['crypt -r "$(cat ecdsa.pub)" -r $A note', 1],
  ['crypt -r "$(cat short.pub)" -r $A note', 1],
  ['sed "s/^/no-pty /" ed.pub > list; crypt -R list note', 1],
  ['cut -c -60 ed.pub | cat - rsa.pub > list; crypt -R list note', 1],

  // Flags.
  ['crypt --encrypt --armor --recipient=$A --output=out note && peer -decrypt -identity a.key out', 0, NOTE],
  ['crypt -d=true -a=false -i=a.key -o first -o - -- note.age; test ! -e first', 0, NOTE],
  ['cp note ./-n; crypt -r $A -- -n | peer -d -i a.key -', 0, NOTE],
  ['cp note keygen; crypt -r $A keygen | peer -d -i a.key', 0, NOTE],
  ['crypt -h > /dev/null && keygen --help > /dev/null && inspect -help > /dev/null', 0],
  ['crypt --version | grep -c "^v[0-9]"', 0, '1\n'],
  ['crypt', 1],
  ['crypt -ea -r $A note', 2],
  ['crypt ---d', 2],
  ['crypt -d=perhaps', 2],
  ['crypt -r', 2],
  ['crypt -r $A note -a', 1],
  ['crypt -r $A note data', 1],
  ...['-e', '-a', '-p', '-r $A', '-R ed.pub'].map((flag) => [`crypt -d ${flag} -i a.key note.age`, 1]),
  ['crypt -i a.key note', 1],
  ['crypt -R - < ed.pub', 1],
  ['crypt -d -i - -i - note.age < a.key', 1],

  // Inputs and outputs.
  ['crypt -r $A -o out /dev/null && peer -d -i a.key -o empty out && wc -c < empty', 0, '0\n'],
  ['cat data | crypt -r $A -o out && cat out | peer -d -i a.key -o back && cmp back data', 0],
  ['{ read -rn 2; crypt -r $A -o out; } < note; peer -d -i a.key out', 0, NOTE.slice(2)],
  ['cat note.age | crypt -d -i a.key -o /dev/stdout /dev/stdin | cat', 0, NOTE],
  ['crypt -d -i a.key -o /dev/stdout note.age > out; cat out', 0, NOTE],
  ['crypt -d -i a.key -o /dev/fd/9 note.age 9> out; cat out', 0, NOTE],
  ['crypt -d -i a.key -o /dev/null data.age && test -c /dev/null', 0],
  ['crypt -d -i a.key -o /dev/full note.age', 1],
  ['crypt -d -i a.key note.age > /dev/full', 1],
  ['crypt -d -i a.key -o >(cat) note.age | cat', 0, NOTE],
  ['mkfifo in out; cat data.age > in & crypt -d -i a.key -o out in & cmp out data && wait $! && test -p out', 0],
  ['crypt -r $A /dev/zero | head -c 21', 141, 'age-encryption.org/v1'],
  ['crypt -d -i a.key damaged.age | wc -c', 1, '131072\n'],
  ['head -c -1 note.age | crypt -d -i a.key', 1],
  ['crypt -d -i a.key < /dev/null', 1],
  ['crypt -r $A -o out missing', 1],
  ['crypt -r $A -o out < .', 1],
  ['crypt -r $A -o . note', 1],
  ['crypt -d -i b.key -o note data.age; cat note', 0, NOTE],
  ['ln -s data link; crypt -d -i a.key -o link note.age && test -L link && cat data', 0, NOTE],
  ['chmod 640 data; crypt -r $A -o data note && stat -c %a data', 0, '640\n'],
  ['umask 027; crypt -r $A -o out note && stat -c %a out', 0, '640\n'],
  ['crypt -r $A -o ./note note || cat note', 0, NOTE],
  ['ln note hard; crypt -r $A -o hard note', 1],
  ['ln -s a.key link; crypt -d -i a.key -o link note.age', 1],
  ['crypt -R ed.pub -o ed.pub note', 1],

  // keygen.
  [
    'keygen -o new 2> said && stat -c %a new && peer -r $(sed "s/^Public key: //" said) note | peer -d -i new',
    0,
    `600\n${NOTE}`,
  ],
  [
    'keygen -pq | tee new | cut -c -19 | tr 0-9 0 | head -3 | cut -c -17 && peer -e -i new note | peer -d -i new',
    0,
    `# created: 0000-0\n# public key: age\nAGE-SECRET-KEY-PQ\n${NOTE}`,
  ],
  ['keygen 2>&1 > new | grep -c warning; umask 077; keygen 2>&1 > private | grep -c warning', 1, '1\n0\n'],
  ['keygen -o note || cat note', 0, NOTE],
  ['keygen -o - && test -s ./-', 0],
  ['cat a.key pq.key b.key | keygen -y', 0, A + PQ + B],
  ['keygen -y -o out a.key && cat out', 0, A],
  ['cat a.key note | keygen -y -', 1],
  ...Object.entries({ 'Asia/Kolkata': '+05:30', 'America/Sao_Paulo': '-03:00', UTC: 'Z' }).map(([zone, offset]) => [
    `from=$(date +%s); at=$(TZ=${zone} keygen | sed -n "s/^# created: //p"); now=$(date -d $at +%s); (( from <= now && now <= $(date +%s) )) && echo \${at:19}`,
    0,
    `${offset}\n`,
  ]),
  ['keygen -y -pq a.key', 1],
  ['keygen new', 1],

  // inspect.
  ...[
    'inspect --json data.age',
    'inspect -json < note.pass',
    'cat data.age | inspect --json -',
    'inspect --json note.asc',
    'peer -a -r $PQ data | sed "s/$/\\r/" | inspect --json',
    'peer -R ed.pub -R rsa.pub -r $A /dev/null | inspect --json',
    'head -c 131072 data | peer -r $A | sed "2s/X25519/other/" | inspect --json',
  ].map((line) => [line, 0, expect.stringContaining('"min_payload"')]),
  ['inspect note', 1],
  ['head -c 190 note.age | inspect', 1],
  ['inspect note.age data.age', 1],
];

const both = (run) => Promise.all(['ours', 'go'].map(run));
const outcome = ({ status, stdout }) => [status, stdout];

describe.concurrent('as with Go', () => {
  oracleTest('go').for(SAME)('%s', async ([line, status, printed = ''], { expect }) => {
    const [ours, go] = await both((side) => bash(line, side));
    expect(outcome(ours), ours.stderr).toEqual([status, printed]);
    expect(outcome(go), go.stderr).toEqual(outcome(ours));
    // Each line that fails says why, in one of our messages and not in a stack trace.
    expect(ours.stderr).not.toMatch(/^\s+at /m);
    if (status > 0 && status < 128 && !line.includes('2>')) expect(ours.stderr).toMatch(/^snowmelt: error: /m);
  });
});

/** A line, what is typed, the exit status, and whether the note is shown. */
const SAME_ON_A_TERMINAL = [
  ['crypt -p -o out note && peer -d out', [typed(), typed(), typed()], 0, true],
  ['crypt -p -o out note', [typed(), typed('another')], 1, false],
  ['crypt -p -r $A -o out note', [], 1, false],
  ['cat note.pass | crypt -d | cat', [typed()], 0, true],
  ['crypt -d note.pass', [typed('wrong')], 1, false],
  ['crypt -d note.pass', [typed('')], 1, false],
  ['crypt -d -i b.locked -i a.locked -i b.key note.age', [typed(), typed()], 0, true],
  ['cat note.asc | crypt -d -i a.locked -i b.locked', [typed()], 0, true],
  ['crypt -d -i a.locked -i b.locked note.age', [typed('wrong')], 1, false],
  ['crypt -d -i b.locked note.age', [typed()], 1, false],
  ['crypt -e -i b.locked -o out note && peer -d -i b.key out', [typed()], 0, true],
  ['peer -R ed.pub note | crypt -d -i other.locked -i rsa.locked -i ed.locked', [typed()], 0, true],
  ['peer -R rsa.pub -o out note && crypt -d -i rsa.locked out', [typed()], 0, true],
  ['peer -R ed.pub note | crypt -d -i ed.locked', [typed('wrong')], 1, false],
  ['peer -R ed.pub note | crypt -d -i other.locked', [], 1, false],
  ['peer -R rsa.pub note | crypt -d -i pem.locked', [typed()], 0, true],
  ['peer -R rsa.pub note | crypt -d -i pem.locked', [typed('wrong')], 1, false],
  ['peer -R ed.pub note | crypt -d -i pem.locked -i ed.locked', [typed()], 0, true],
  ['crypt -d -i pem.locked note.age', [], 1, false],
  ['crypt -r $A note', [], 1, false],
  ['crypt -r $A -o - note', [], 0, false],
  ['crypt -r $A -a note', [], 0, false],
  ['printf "\\e[2J" | cat note - | peer -r $A | crypt -d -i a.key', [], 1, false],
  ['printf "\\xc2\\x9b" | cat note - | peer -r $A | crypt -d -i a.key', [], 1, false],
  ['printf "\\xc3" | cat note - | peer -r $A | crypt -d -i a.key', [], 1, false],
  ['printf "\\e[2J" | cat note - | peer -r $A | crypt -d -i a.key -o -', [], 0, true],
  ['printf "é\\t\\r\\n" | cat note - | peer -r $A | crypt -d -i a.key', [], 0, true],
];

describe.concurrent('as with Go, on a terminal', () => {
  // Ctrl-C stops each at its last prompt. Go would go on to fill 4 GiB for the work factor 22.
  oracleTest('go').for([
    ['crypt -p -o out note', [typed()]],
    ['crypt -d note.pass', []],
    ['sed "2s/ 8$/ 22/" note.pass | crypt -d', []],
    ['crypt -d -i a.locked note.age', []],
    ['peer -R ed.pub note | crypt -d -i ed.locked', []],
    ['peer -R rsa.pub note | crypt -d -i pem.locked', []],
  ])('the prompts of %s have the same words', async ([line, before], { expect }) => {
    const results = await both((side) => onTerminal(line, [...before, [typed()[0], '\x03']], side));
    const [ours, go] = results.map(({ screen }) => screen.match(/(Enter|Confirm) .*?: /g));
    expect(ours).toEqual(go);
  });

  oracleTest('go')('an empty new passphrase is replaced by ten random words', async ({ expect }) => {
    const folder = newFolder();
    const shown = await onTerminal('crypt -p -o out note 2> /dev/null', [typed('')], 'ours', folder);
    const [, words] = /using autogenerated passphrase "((?:[a-z]+-){9}[a-z]+)"/.exec(shown.screen);
    expect(new Set(words.split('-')).size).toBeGreaterThan(4);
    expect((await onTerminal('peer -d out', [typed(words)], 'ours', folder)).screen).toContain(NOTE);
  });

  oracleTest('go')('a passphrase that is not UTF-8 opens its file', async ({ expect }) => {
    const line = `AGE_PASSPHRASE=$'caf\\xe9' AGE_PASSPHRASE_WORK_FACTOR=2 age -e -j batchpass note | crypt -d`;
    for (const { screen } of await both((side) =>
      onTerminal(line, [[typed()[0], Buffer.from('café\r', 'latin1')]], side),
    ))
      expect(screen).toContain(NOTE);
  });

  oracleTest('go').for(SAME_ON_A_TERMINAL)('%s', async ([line, dialogue, ...expected], { expect }) => {
    for (const { status, screen } of await both((side) => onTerminal(line, dialogue, side))) {
      expect([status, screen.includes(NOTE)], screen).toEqual(expected);
    }
  });
});

/** The differences in docs/command.md: a line, then its status and output with our command, and with Go's. */
const DIFFERENT = [
  ['crypt -d -i a.key -o note damaged.age; wc -c < note', [0, `${NOTE.length}\n`], [0, '131072\n']],
  ['ln data hard; crypt -d -i a.key -o data note.age; wc -c < hard', [0, '200000\n'], [0, `${NOTE.length}\n`]],
  ['crypt -d -i a.key -o out note.age; stat -c %a out', [0, '600\n'], [0, '644\n']],
  ['chmod 640 data; crypt -d -i a.key -o data note.age; stat -c %a data', [0, '600\n'], [0, '640\n']],
  [
    'chmod 600 data; setfacl -m u:1234:r data; crypt -d -i a.key -o data note.age; getfacl -c data',
    [0, 'user::rw-\ngroup::---\nother::---\n\n'],
    [0, expect.stringContaining('user:1234:r--')],
  ],
  [
    'setfacl -d -m u:1234:r .; crypt -d -i a.key -o out note.age; getfacl -c out | grep mask',
    [0, 'mask::---\n'],
    [0, 'mask::r--\n'],
  ],
  ['keygen > new; stat -c %a new', [0, '600\n'], [0, '644\n']],
  ['crypt -d -i a.key -o "" "" < note.age', [1, ''], [0, NOTE]],
  ['echo $(cat ed.pub) $A > list; crypt -R list -o out note', [1, ''], [0, '']],
  ['crypt -r $A -o note < note; grep -c short note', [0, '1\n'], [1, '0\n']],
  ['crypt -r $A note > note', [1, ''], [0, '']],
  ['crypt -r $A -o /dev/null /dev/null', [0, ''], [1, '']],
  ['crypt -d -i a.key -o /dev/stdout note.age >> note; cat note', [0, NOTE + NOTE], [0, NOTE]],
  ['crypt -d -i a.key -o /dev/fd/9 note.age 9>> note; cat note', [0, NOTE + NOTE], [0, NOTE]],
  ['crypt -R /dev/stdin -o out < ed.pub', [1, ''], [0, '']],
  ['crypt -R /proc/self/fd/0 -o out < ed.pub', [1, ''], [0, '']],
  ['crypt -r $A -o $(printf "\\xff") note', [1, ''], [0, '']],
  [
    'mkfifo in; nohup crypt -r $A -o out in & { cat data; kill -HUP $!; } > in; wait $!',
    [IS_BUN ? 0 : 129, ''],
    [0, ''],
  ],
  ['peer -R ed.pub note | crypt -d -i ed.locked -i ed', [0, NOTE], [1, '']],
  ['crypt -d -i ecdsa -i a.key note.age', [0, NOTE], [1, '']],
  ['tr " " "\\t" < ecdsa.pub | cat - ed.pub > list; crypt -R list note | peer -d -i ed', [0, NOTE], [1, '']],
  ['cat ecdsa.pub ed.pub | iconv -t UTF-16 > list; crypt -R list note | peer -d -i ed', [0, NOTE], [1, '']],
  ['crypt -e -i pem.locked -o out note', [1, ''], [0, '']],
  ['sed "s/^/ /" b.key | iconv -t UTF-16 | keygen -y', [0, B], [1, '']],
  ['{ yes "#" | head -c 5000000; cat a.key; } > long; crypt -d -i long note.age', [1, ''], [0, NOTE]],
  ['keygen -y ed | cmp - <(cut -d " " -f -2 ed.pub) > /dev/null', [0, ''], [1, '']],
  ['crypt --help | grep -c -m 1 armor', [0, '1\n'], [1, '0\n']],
  ['inspect note.age | grep -c "^Recipients: "', [0, '1\n'], [1, '0\n']],
];

describe.concurrent('unlike Go', () => {
  oracleTest('go').for(DIFFERENT)('%s', async ([line, ...expected], { expect }) => {
    const results = await both((side) => bash(line, side));
    expect(results.map(outcome), results[0].stderr).toEqual(expected);
  });

  // Go is stopped once it has taken the answer, to save a run of scrypt.
  oracleTest('go')('refuses a new passphrase that is not UTF-8', async ({ expect }) => {
    const step = [typed()[0], Buffer.from([0xe9, 13])];
    const [ours, go] = await Promise.all([
      onTerminal('crypt -p -o out note', [step]),
      onTerminal('crypt -p -o out', [step, [/Confirm/, '\x03']], 'go'),
    ]);
    expect([ours, go.status]).toEqual([{ status: 1, screen: expect.stringContaining('not UTF-8') }, 130]);
  });

  oracleTest('go')('gives the public key of a key file with a passphrase', async ({ expect }) => {
    expect((await onTerminal('keygen -y a.locked', [typed()])).screen).toContain(A);
    expect((await bash('keygen -y a.locked', 'go')).status).toBe(1);
  });

  oracleTest('go').for([
    ['PKCS #1', 'pem.locked', 'rsa'],
    ['PKCS #8', 'pkcs8.locked', 'rsa'],
    ['aes256-gcm', 'ed.gcm', 'ed'],
    ['chacha20-poly1305', 'rsa.chacha', 'rsa'],
  ])('takes a protected key in %s, with no .pub file', async ([, key, plain], { expect }) => {
    const line = `cp ${key} key; crypt -e -i key -o out note && peer -d -i ${plain} out && crypt -d -i key out`;
    const { screen } = await onTerminal(line, key.endsWith('locked') ? [typed(), typed()] : [typed()]);
    expect(screen.split(NOTE)).toHaveLength(3);
  });

  oracleTest('go')('takes a protected PEM key as a JSON string', async ({ expect }) => {
    const line = `node -p 'JSON.stringify(\`\${fs.readFileSync("pem.locked")}\`)' > key; peer -R rsa.pub note | crypt -d -i key`;
    expect((await onTerminal(line, [typed()])).screen).toContain(NOTE);
  });

  oracleTest('go')('goes on after an SSH key whose cipher it lacks', async ({ expect }) => {
    const { screen } = await onTerminal('peer -R ed.pub note | crypt -d -i ed.aes128 -i ed.locked', [typed()]);
    expect(screen).toMatch(new RegExp(`warning: "ed.aes128" is protected by a cipher.*${NOTE}`, 's'));
  });

  oracleTest('go')('notices that the input was cut meanwhile', async ({ expect }) => {
    const results = await both((side) => {
      const folder = newFolder();
      const cutAndAnswer = () => {
        truncateSync(join(folder, 'note.pass'));
        return typed()[1];
      };
      return onTerminal('crypt -d -o out note.pass', [[typed()[0], cutAndAnswer]], side, folder);
    });
    expect(results.map(({ status }) => status)).toEqual([1, 0]);
  });

  oracleTest('go')('shows the start of a long text that turns out to be binary', async ({ expect }) => {
    const line = '{ yes "$PQ" | head -1200; printf "\\0"; } | peer -r $A | crypt -d -i a.key';
    const results = await both((side) => onTerminal(line, [], side));
    expect(results.map(({ status, screen }) => [status, screen.startsWith(PQ), screen.includes('\0')])).toEqual([
      [1, true, false],
      [1, false, false],
    ]);
  });
});

describe.concurrent('-d -i, -e -i and keygen -y read a key file alike:', () => {
  oracleTest('go').for([
    ['a JSON array', `printf '["%s", "%s"]' $(cat b.key) $(tail -1 a.key)`],
    ['two keys on a line', 'echo $(cat b.key) $(tail -1 a.key)'],
    ['an SSH key beside an age key', 'cat ed a.key'],
    ['an SSH key with a passphrase beside an age key', 'cat a.key other.locked'],
    ['an SSH key, then its public key, a note and an age key', 'cat ed ed.pub note a.key'],
    ['UTF-16', 'cat rsa a.key | iconv -t UTF-16BE'],
  ])('%s', async ([, save], { expect }) => {
    const checks =
      'crypt -d -i keys note.age && crypt -e -i keys note | peer -d -i a.key && keygen -y keys | tee public | wc -l';
    expect(outcome(await bash(`${save} > keys && ${checks} && grep -c $A public`))).toEqual([
      0,
      `${NOTE}${NOTE}2\n1\n`,
    ]);
  });
});

describe.concurrent('Go opens what was rewrapped', () => {
  oracleTest('go').for([
    'crypt rewrap -i a.key -r $B -R ed.pub -o out data.age',
    'peer -R rsa.pub -r $A data | crypt rewrap -i rsa -r $B -R ed.pub | cat > out',
    'peer -r $A -o out data && crypt rewrap -i a.key -r $B -R ed.pub -o out out',
  ])('%s', async (line, { expect }) => {
    const checks = 'for key in b.key ed a.key; do peer -d -i $key out | cmp -s - data; echo $?; done';
    expect(outcome(await bash(`${line} && ${checks}`))).toEqual([0, '0\n0\n1\n']);
  });

  oracleTest('go').for([
    ['crypt rewrap -i a.locked -r $PQ -o out note.age && peer -d -i pq.key out', [typed()]],
    [
      'crypt rewrap -p -o note.pass note.pass && peer -d note.pass',
      [typed(), typed('new'), typed('new'), typed('new')],
    ],
  ])('on a terminal, %s', async ([line, dialogue], { expect }) => {
    expect(await onTerminal(line, dialogue)).toEqual({ status: 0, screen: expect.stringContaining(NOTE) });
  });
});
