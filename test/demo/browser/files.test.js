// "Real files".
import { mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { decrypt, encrypt, generateIdentity } from 'snowmelt/age';
import { afterAll, expect, test } from 'vitest';
import { seeded } from '../../support/bytes.js';
import { expectBytes } from '../../support/expect.js';
import { downloaded, openDemo, press, shown, visit } from './support.js';

const passphrase = 'correct-horse';
const STATUS = '[role=status]';
const folder = mkdtempSync(join(tmpdir(), 'snowmelt-'));
afterAll(() => rmSync(folder, { recursive: true }));

const sealed = async (data) => Buffer.from(await encrypt(data, { passphrase, workFactor: 4 }));
const save = (page) => downloaded(page, () => page.getByRole('link', { name: 'Save' }).click());

function written(name, data) {
  writeFileSync(join(folder, name), data);
  return join(folder, name);
}

async function choose(page, name, data) {
  await page.locator('[type=file]').setInputFiles(written(name, data));
  await shown(page, '.drop').toBe(`${name} (${data.length.toLocaleString('en-US')} bytes)`);
}

async function openForm(options) {
  const page = await openDemo('#library', options);
  for (const field of ['#passphrase', '#again']) await page.locator(field).fill(passphrase);
  return page;
}

/** A page cannot make a real folder, or a file that fails half way, so `kind` says what to pretend. */
const drop = (page, kind) =>
  page.evaluate((pretence) => {
    const file = new File(['dropped'], '<b>.txt');
    if (pretence === 'failing')
      file.stream = () => new ReadableStream({ pull: (it) => it.error(new TypeError('network error')) });
    if (pretence === 'unreadable')
      file.slice = () => ({ text: () => Promise.reject(new DOMException('', 'NotFoundError')) });
    const items = [{ webkitGetAsEntry: () => ({ isDirectory: pretence === 'folder' }) }];
    dispatchEvent(Object.assign(new Event('drop'), { dataTransfer: { files: [file], items, types: ['Files'] } }));
  }, kind);

test('a job goes on in another view, Enter does what the file needs, and the passphrase is kept nowhere', async () => {
  const page = await openForm();
  const original = Buffer.from(seeded(1).bytes(10_000_000));
  await choose(page, 'data.bin', original);
  await page.locator('#again').press('Enter');
  await page.getByRole('progressbar').waitFor();
  await visit(page, 'Start');
  await visit(page, 'Real files');
  const encrypted = await save(page);
  expectBytes(await decrypt(encrypted.buffer, { passphrase }), original);

  await choose(page, encrypted.name, encrypted.buffer);
  await shown(page, STATUS).toBe('');
  await page.locator('#passphrase').press('Enter');
  await shown(page, STATUS).toMatch('Done');
  await visit(page, 'Start');
  await visit(page, 'Real files');
  const decrypted = await save(page);
  expect([encrypted.name, decrypted.name, decrypted.buffer.equals(original)]).toEqual([
    'data.bin.age',
    'data.bin',
    true,
  ]);
  expect(
    await page.evaluate('JSON.stringify([location.href, sessionStorage, localStorage, document.cookie])'),
  ).not.toMatch(passphrase);

  await page.locator('#passphrase').fill('wrong');
  await shown(page, STATUS).toBe('');
});

test('it asks for what is missing, confirms a new passphrase, and can be cancelled', async () => {
  const page = await openDemo('#library');
  await press(page, 'Encrypt');
  await shown(page, '.problem').toMatch(/file first.*passphrase first/);
  await drop(page, 'plain');
  await shown(page, '.drop').toBe('<b>.txt (7 bytes)');
  await page.locator('#passphrase').fill(passphrase);
  for (const [again, problem] of [
    ['', 'Type it again'],
    ['correct-house', 'differ'],
  ]) {
    await page.locator('#again').fill(again);
    await press(page, 'Encrypt');
    await shown(page, '#again + .problem').toMatch(problem);
    await shown(page, STATUS).toBe('');
  }
  await page.locator('#again').fill(passphrase);
  await page.evaluate(async () => {
    const [start, , cancel] = document.querySelectorAll('.form .buttons button');
    start.click();
    await new Promise((resolve) => setTimeout(resolve));
    cancel.focus();
    cancel.click();
  });
  await shown(page, STATUS).toMatch('Cancelled');
  expect(await page.evaluate('document.activeElement.className')).toBe('panel form');
});

test('a result stays on offer until it is saved, whatever is typed or chosen', async () => {
  const page = await openForm();
  await choose(page, 'a.age', await sealed('first'));
  await press(page, 'Decrypt');
  await shown(page, STATUS).toMatch('Done');
  await page.locator('#passphrase').press('x');
  await page.locator('#again').press('x');
  await choose(page, 'b.age', await sealed('second'));
  await press(page, 'Decrypt');
  await shown(page, STATUS).toMatch(/^✗ The passphrase is wrong.Made earlier/);
  expect(`${(await save(page)).buffer}`).toBe('first');
});

test('it uses the file that was chosen last, even under a name that it had before', async () => {
  const page = await openForm();
  const whole = await sealed('first');
  await choose(page, 'a.age', whole.subarray(0, -1));
  await press(page, 'Decrypt');
  await shown(page, STATUS).toMatch('✗');
  // The field must be empty again, or a browser reports no change for the same path.
  expect(await page.locator('[type=file]').inputValue()).toBe('');
  for (const between of [() => {}, () => drop(page, 'plain')]) {
    await between();
    await choose(page, 'a.age', whole);
    await press(page, 'Decrypt');
    expect(`${(await save(page)).buffer}`).toBe('first');
  }
});

test('it says in plain words why a file cannot be read or opened', async () => {
  const page = await openForm();
  for (const [kind, message] of [
    ['folder', 'is a folder'],
    ['unreadable', 'cannot be read'],
  ]) {
    await drop(page, kind);
    await shown(page, '#file-problem').toMatch(message);
  }
  await drop(page, 'failing');
  await press(page, 'Decrypt');
  await shown(page, STATUS).toMatch('cannot be read');

  const file = await sealed('text');
  for (const [i, [data, message]] of [
    [Buffer.from(await encrypt('text', { passphrase: 'another', workFactor: 4 })), /^✗ The passphrase is wrong.$/],
    [Buffer.from(await encrypt('text', { recipients: generateIdentity().recipient })), /encrypted to a key/],
    [
      Buffer.from(file.toString('latin1').replace(' 4\n', ' 21\n'), 'latin1'),
      /^✗ This file asks for more memory or time than this page allows. [\w ,]+ age command.$/,
    ],
    [file.subarray(0, 60), /cut short/],
    [Buffer.from('Just some text, which was never encrypted.'), /not an age file/],
  ].entries()) {
    await choose(page, `${i}.age`, data);
    await press(page, 'Decrypt');
    await shown(page, STATUS).toMatch(message);
  }
});

test('a large result goes straight to disk, replaces no file, and leaves none after a failure', async () => {
  // The dialogue cannot be driven, so its answer is the origin's private file system.
  function before() {
    window.showDirectoryPicker = () => navigator.storage.getDirectory();
    window.onDisk = async () => {
      const files = await Promise.all(
        (await Array.fromAsync((await navigator.storage.getDirectory()).values())).map((one) => one.getFile()),
      );
      return Promise.all(files.map(async (one) => [one.name, one.size, await one.slice(-3).text()]));
    };
  }
  const [page, size] = [await openForm({ before }), 2 ** 26];
  const file = await sealed(Buffer.alloc(size, 'abcd'));
  await choose(page, 'large.age', file);
  await press(page, 'Decrypt');
  await shown(page, STATUS).toBe('✓ Done. It is on disk, as large.');
  await press(page, 'Decrypt');
  await shown(page, STATUS).toBe('✓ Done. It is on disk, as large (2).');
  const cut = written('large.AGE', file);
  truncateSync(cut, file.length - 1);
  await page.locator('[type=file]').setInputFiles(cut);
  await shown(page, '.drop').toMatch('large.AGE');
  await press(page, 'Decrypt');
  await shown(page, STATUS).toMatch('damaged');
  expect((await page.evaluate('onDisk()')).sort()).toEqual(['large (2)', 'large'].map((name) => [name, size, 'bcd']));
});

test('the race gives every cipher a bar', async () => {
  const page = await openDemo('#library');
  await press(page, 'Start the race');
  await shown(page, '.bars td:last-child').toMatch(/^([1-9][\d,]* MB\/s ?){11}$/);
});
