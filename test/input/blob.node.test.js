// Node's Blobs of files, whose size has only 32 bits. The files are sparse, and are never read through.
import { appendFileSync, openAsBlob, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openSeekable, resumeSeal, sealSeekable } from 'snowmelt';
import * as age from 'snowmelt/age';
import { chacha20Poly1305 as aead } from 'snowmelt/chacha';
import { describe, expect, test } from 'vitest';
import { seeded } from '../support/bytes.js';
import { expectBytes, expectError, rejection } from '../support/expect.js';
import { scratchFolder } from '../support/install.js';

const [key, DATA] = [seeded(1).bytes(32), seeded(2).bytes(800)];
const { identity: identities, recipient: recipients } = age.generateIdentity();
const FILE = await age.encrypt(DATA, { recipients });
const path = join(scratchFolder(), 'file');

const CALLS = Object.entries({
  encrypt: (blob) => age.encrypt(blob, { recipients }),
  decrypt: (blob) => age.decrypt(blob, { identities }),
  inspect: (blob) => age.inspect(blob),
  rewrap: (blob) => age.rewrap(blob, { identities, to: { recipients } }),
  "age's openSeekable": (blob) => age.openSeekable(blob, { identities }),
  encryptSeekable: (blob) => age.encryptSeekable(blob, { recipients }),
  resumeEncrypt: async (blob) => age.resumeEncrypt(blob, (await age.encryptSeekable(FILE, { recipients })).token),
  openSeekable: (blob) => openSeekable(aead, key, blob),
  sealSeekable: (blob) => sealSeekable(aead, key, blob),
  resumeSeal: async (blob) => resumeSeal(aead, key, blob, (await sealSeekable(aead, key, FILE)).token),
});

function blobOf(size) {
  writeFileSync(path, FILE);
  truncateSync(path, size);
  return openAsBlob(path);
}

describe.each(CALLS)('%s', (_, call) => {
  // Just under 4 GiB, the check itself would slice past 32 bits, which ends the process.
  test.each([2 ** 32 - 1, 2 ** 32, 2 ** 32 + FILE.length])(
    'refuses the Blob or File of a file of %i bytes',
    async (size) => {
      const blob = await blobOf(size);
      for (const source of [blob, new File([blob], 'name')])
        expectError(await rejection(call(source)), 'SOURCE_FAILED', /fileSource/);
    },
  );

  test('refuses the Blob of a file that has changed', async () => {
    const blob = await blobOf(FILE.length);
    appendFileSync(path, 'more');
    expectError(await rejection(call(blob)), 'SOURCE_FAILED', /changed/);
  });
});

test('the Blob of a shorter file is read whole', async () => {
  expectBytes(await age.decrypt(await blobOf(FILE.length), { identities }), DATA);
  expect(await age.decrypt(await age.encrypt(await blobOf(0), { recipients }), { identities })).toHaveLength(0);
});
