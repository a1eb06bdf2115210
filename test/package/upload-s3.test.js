// The S3 recipe against MinIO, with Go's age to open the result.
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { generateIdentity } from 'snowmelt/age';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { ROOT } from '../../scripts/lib/shell.js';
import { TOOLS } from '../../scripts/lib/toolchain.js';
import { withBitFlipped } from '../support/bytes.js';
import { until } from '../support/events.js';
import { exampleWith, importExampleWith, requireConsumer, writeExamples } from '../support/examples.js';
import { expectBytes, rejection } from '../support/expect.js';
import { openedByGo } from '../support/go-age.js';
import { scratchFolder } from '../support/install.js';
import { freePort, serve } from '../support/loopback.js';

writeExamples();
const { S3 } = requireConsumer('@aws-sdk/client-s3');
const { uploadToS3 } = await importExampleWith('function uploadToS3');

/** Three parts. */
const CONTENT = randomBytes(16 * 2 ** 20 + 12_345);
const keys = generateIdentity();
const folder = scratchFolder();
const [path, statePath] = [join(folder, 'chosen.bin'), join(folder, 'state.json')];
const OBJECT = { Bucket: 'files', Key: 'a b.age' };
const JOB = { ...OBJECT, recipients: keys.recipient, statePath };
const credentials = { accessKeyId: 'tester', secretAccessKey: 'only for this test' };
let [settings, minio, s3] = [];

async function startMinio() {
  const address = `127.0.0.1:${await freePort()}`;
  const env = {
    MINIO_ROOT_USER: credentials.accessKeyId,
    MINIO_ROOT_PASSWORD: credentials.secretAccessKey,
    MINIO_BROWSER: 'off',
    MINIO_UPDATE: 'off',
    HOME: folder,
    PATH: process.env.PATH,
  };
  const args = ['server', '--quiet', '--address', address, join(folder, 'store')];
  minio = spawn(join(TOOLS, 'minio/bin/minio'), args, { env, stdio: ['ignore', 'ignore', 'inherit'] });
  await once(minio, 'spawn');
  settings = { endpoint: `http://${address}`, region: 'us-east-1', forcePathStyle: true, credentials };
  s3 = new S3(settings);
  await until(async () => minio.exitCode !== null || (await rejection(s3.listBuckets({}))) === undefined);
}

async function stopMinio() {
  if (minio.kill('SIGKILL')) await once(minio, 'exit');
}

beforeAll(async () => {
  await startMinio();
  await s3.createBucket({ Bucket: OBJECT.Bucket });
});
afterAll(stopMinio);
beforeEach(async () => {
  writeFileSync(path, CONTENT);
  rmSync(statePath, { force: true });
  await s3.putObject({ ...OBJECT, Body: Buffer.from('older') });
});

const stored = async () => Buffer.from(await (await s3.getObject(OBJECT)).Body.transformToByteArray());

/** Uploads, and gives the numbers of the parts that it sent. */
async function partsSent(job = JOB) {
  const [client, numbers] = [new S3(settings), []];
  client.uploadPart = (part) => numbers.push(part.PartNumber) && s3.uploadPart(part);
  // S3 lists 1,000 parts at a time.
  client.listParts = (upload) => s3.listParts({ ...upload, MaxParts: 1 });
  await uploadToS3(client, path, job);
  return numbers.sort();
}

/** Uploads in a process that is killed once parts 1 and 3 are stored. */
async function killedHalfWay() {
  const source = `const { S3 } = require('@aws-sdk/client-s3');
    const s3 = new S3(${JSON.stringify(settings)});
    const send = s3.uploadPart.bind(s3);
    let count = 0;
    s3.uploadPart = async (part) => {
      if (part.PartNumber !== 2) await send(part);
      if (++count === 3) process.kill(process.pid, 'SIGKILL');
      return new Promise(() => {});
    };
    import('${exampleWith('function uploadToS3')}').then((recipe) => recipe.uploadToS3(s3, ...${JSON.stringify([path, JOB])}));`;
  const child = spawn(process.execPath, ['--no-warnings', '-e', source], {
    cwd: join(ROOT, 'test/consumers'),
    stdio: 'inherit',
  });
  expect(await once(child, 'exit')).toEqual([null, 'SIGKILL']);
  expect([`${await stored()}`, statSync(statePath).mode & 0o777]).toEqual(['older', 0o600]);
}

test('it sends only the missing part after it and the server were killed, and then deletes the token', async () => {
  await killedHalfWay();
  await stopMinio();
  await startMinio();
  expect([await partsSent(), existsSync(statePath)]).toEqual([[2], false]);
  expect(openedByGo(await stored(), keys.identity, folder).equals(CONTENT)).toBe(true);
});

async function dropUploads() {
  const { Uploads } = await s3.listMultipartUploads({ Bucket: OBJECT.Bucket, Prefix: OBJECT.Key });
  for (const { UploadId } of Uploads) await s3.abortMultipartUpload({ ...OBJECT, UploadId });
}

test.each([
  ['the file has changed', { content: withBitFlipped(CONTENT, 8 * 9_000_000) }],
  ['the recipients have changed', { keyPair: generateIdentity() }],
  ['the token is lost', { act: () => rmSync(statePath) }],
  ['the server has dropped the upload', { act: dropUploads }],
])('it sends every part anew if %s', async (_, { content = CONTENT, keyPair = keys, act }) => {
  await killedHalfWay();
  writeFileSync(path, content);
  await act?.();
  expect(await partsSent({ ...JOB, recipients: keyPair.recipient })).toEqual([1, 2, 3]);
  expect(openedByGo(await stored(), keyPair.identity, folder).equals(content)).toBe(true);
});

test('it fails, and the older object stays, for a missing file or a mistyped key', async () => {
  const errors = [
    await rejection(uploadToS3(s3, join(folder, 'missing'), JOB)),
    await rejection(uploadToS3(s3, path, { ...JOB, recipients: `${keys.recipient}q` })),
  ];
  expect([errors.map(({ code }) => code), `${await stored()}`]).toEqual([['ENOENT', 'INVALID_ARGUMENT'], 'older']);
});

test.each([
  [302, ''],
  [200, ''],
  [200, '<html><body>Please log in</body></html>'],
])('it never takes a login page for success, with status %i and the body %j', async (status, body) => {
  const endpoint = await serve((request, response) =>
    request.resume().on('end', () => response.writeHead(status, { Location: '/login' }).end(body)),
  );
  const signedOut = new S3({ ...settings, endpoint, maxAttempts: 1 });
  expect(await rejection(uploadToS3(signedOut, path, JOB))).toBeInstanceOf(Error);
  await killedHalfWay();
  expect([await rejection(uploadToS3(signedOut, path, JOB)), existsSync(statePath)]).toEqual([expect.any(Error), true]);
});

test('what it stores can be shared, and read by range, by the other recipes', async () => {
  const { newFileKey, openShare, shareWith } = await importExampleWith('function openShare');
  const { readRange } = await importExampleWith('function readRange');
  const [{ recipient, share }, reader] = [await newFileKey(keys.recipient), generateIdentity()];
  await uploadToS3(s3, path, { ...JOB, recipients: recipient });
  const Statement = [{ Effect: 'Allow', Principal: '*', Action: 's3:GetObject', Resource: 'arn:aws:s3:::files/*' }];
  await s3.putBucketPolicy({ Bucket: OBJECT.Bucket, Policy: JSON.stringify({ Version: '2012-10-17', Statement }) });

  const identities = await openShare(await shareWith(reader.recipient, share, keys.identity), reader.identity);
  const bytes = await readRange(`${settings.endpoint}/files/${OBJECT.Key}`, identities, 8_000_000, 1_000_000);
  expectBytes(bytes, CONTENT.subarray(8_000_000, 9_000_000));
});
