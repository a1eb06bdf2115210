// The examples of the manual and the doc comments as they stand, and the manual's with damaged input. Those that only export functions have other test files.
import { execFile } from 'node:child_process';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, expect, test } from 'vitest';
import { ROOT } from '../../scripts/lib/shell.js';
import { goAgeEnvironment } from '../../scripts/lib/toolchain.js';
import { COMMENT_EXAMPLES, EXAMPLES, EXAMPLES_FOLDER, writeExamples } from '../support/examples.js';
import { shell } from '../support/install.js';
import { serve } from '../support/loopback.js';
import { bundleForBrowser, openInChromium } from '../support/pages.js';

beforeAll(writeExamples);

const isForNode = ({ code }) => /'node:|\/node'|\/plugins'/.test(code);

test.each([
  ['for Node', '--lib es2023 --types node', isForNode],
  ['for a browser', '--lib es2023,dom', (example) => !isForNode(example)],
  ["with the default libraries beside Node's types", '--types node', () => true],
])('every example %s type-checks', (_, libraries, fits) => {
  const options = `--ignoreConfig --noEmit --checkJs --strict false --skipLibCheck --module nodenext --target es2022 ${libraries}`;
  const paths = [...EXAMPLES, ...COMMENT_EXAMPLES].filter(fits).map(({ path }) => path);
  expect(shell(ROOT, `npx tsc ${options} ${paths.join(' ')}`)).toBe('');
});

const PROGRAMS = [...EXAMPLES, ...COMMENT_EXAMPLES].filter(
  ({ code }) => !/^(export|(globalThis\.)?on\w+ =)/m.test(code),
);

/** Each has a folder of its own, with the files that examples name. */
test.concurrent.for(PROGRAMS)('$name runs, and prints what it says', async ({ path, printed }, { expect }) => {
  const cwd = mkdtempSync(join(EXAMPLES_FOLDER, 'run-'));
  for (const name of ['report.pdf', 'server.log']) writeFileSync(join(cwd, name), 'a report');
  const env = { ...goAgeEnvironment(), PASSPHRASE: 'correct horse', NODE_EXTRA_CA_CERTS: undefined };
  const args = ['--import', join(ROOT, 'test/support/example-server.js'), path];
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd, env });
  expect(stdout.split('\n').slice(0, -1)).toEqual(printed);
});

/** What to replace in an example to spoil its input, with what, and the code that this must give. */
const DAMAGE = [
  [/DecryptStream\(\{ identities: identity/, 'DecryptStream({ identities: generateIdentity().identity', 'WRONG_KEY'],
  [/DecryptStream\(key,/, 'DecryptStream(randomBytes(32),', 'AUTH_FAILED'],
  [/OpenStream\(chacha20Poly1305, key/, 'OpenStream(chacha20Poly1305, randomBytes(32)', 'WRONG_KEY'],
  [/decrypt\(file,/, 'decrypt(file.subarray(0, -1),', 'AUTH_FAILED'],
  [/rewrap\(file, \{ identities: old/, 'rewrap(file, { identities: next', 'WRONG_KEY'],
  [/decrypt\(armored,/, 'decrypt(armored.slice(0, 100),', 'TRUNCATED'],
  [/\.open\(key, nonce, \w+/, '$&.subarray(1)', 'AUTH_FAILED'],
  [/(\.open\(.*|\.pull\()sealed/, '$&.subarray(1)', 'AUTH_FAILED'],
  [/openSeekable\(chacha20Poly1305, key, sealed/, '$&.subarray(0, -1)', 'AUTH_FAILED'],
  [/resumeSeal\(chacha20Poly1305, key, data/, '$&.toReversed()', 'SOURCE_FAILED'],
  [/theirs\.publicKey/, 'new Uint8Array(32)', 'INVALID_ARGUMENT'],
  [/'report\.pdf'|'server\.log'/, "'missing'", 'ENOENT'],
];
const CAN_FAIL = /\b(open|pull|openSeekable|decrypt|DecryptStream|OpenStream|sharedSecret|transformFile|saveFile)\(/;
/** Examples that only define something, and the one that shows an error. */
const NOT_SPOILED = /^(export|(globalThis\.)?on\w+ =|const error =)/m;
const FALLIBLE = EXAMPLES.filter(({ code }) => CAN_FAIL.test(code) && !NOT_SPOILED.test(code));

function spoiled({ name, path, code }) {
  const damage = DAMAGE.find(([pattern]) => pattern.test(code));
  if (damage === undefined) throw new Error(`${name} can fail, so it needs a line in DAMAGE`);
  const spoiledPath = path.replace(/\.js$/, '-spoiled.js');
  writeFileSync(spoiledPath, code.replace(damage[0], damage[1]));
  return { path: spoiledPath, errorCode: damage[2] };
}

test.each(FALLIBLE)('$name gives a code for damaged input, and the process lives', (example) => {
  const { path, errorCode } = spoiled(example);
  const script = `import('${path}').catch(({ code }) => process.once('beforeExit', () => console.log(code)))`;
  expect(shell(EXAMPLES_FOLDER, `node -e "${script}"`, { PASSPHRASE: 'x' })).toBe(`${errorCode}\n`);
});

test('in Chromium, each gives the same code, and leaves no error unhandled', async () => {
  const cases = FALLIBLE.filter((example) => !isForNode(example) && !/libsodium/.test(example.code)).map(spoiled);
  const bundles = await Promise.all(cases.map(({ path }) => bundleForBrowser(path)));
  const origin = await serve(({ url }, response) =>
    response.setHeader('Content-Type', url === '/' ? 'text/html' : 'text/javascript').end(bundles[url.slice(1)]),
  );
  const [page, unhandled] = [await openInChromium(origin), []];
  page.on('pageerror', (error) => unhandled.push(error));
  const codes = [];
  for (const i of cases.keys()) codes.push(await page.evaluate(`import('/${i}').catch(({ code }) => code)`));
  expect([codes, unhandled]).toEqual([cases.map(({ errorCode }) => errorCode), []]);
});
