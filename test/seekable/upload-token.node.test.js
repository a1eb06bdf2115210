// The token as docs/stream-format.md describes it, built with OpenSSL from the file alone.
import { createHmac, hkdfSync } from 'node:crypto';
import { sealSeekable } from 'snowmelt';
import { encryptSeekable } from 'snowmelt/age';
import { chacha20Poly1305 } from 'snowmelt/chacha';
import { expect, test } from 'vitest';
import { concat, range, seeded, utf8 } from '../support/bytes.js';

const SOURCES = [0, 262_144, 600_000].map((length) => [length, seeded(1).bytes(length)]);
const PURPOSE = 'snowmelt upload v1';

const uint64 = (count) => Buffer.from(count.toString(16).padStart(16, '0'), 'hex');

function tokenOf(data, { kind, hash, macKey, body, chunks, chunkBytes }) {
  const mac = (use, ...parts) =>
    createHmac(hash, macKey)
      .update(concat([[use], ...parts]))
      .digest()
      .subarray(0, 32);
  const tags = range(Math.ceil(chunks.length / (chunkBytes + 16))).map((i) =>
    chunks.subarray(0, (i + 1) * (chunkBytes + 16)).subarray(-16),
  );
  const count = 262144 / chunkBytes;
  const fingerprints = range(Math.ceil(tags.length / count)).map((i) =>
    mac(0, uint64(i), ...tags.slice(i * count, (i + 1) * count)).subarray(0, 16),
  );
  const covered = concat([[1, kind], uint64(data.length), mac(1, ...fingerprints), body]);
  return concat(covered, mac(2, covered));
}

test.each(SOURCES)("sealSeekable's token for %i bytes", async (_, data) => {
  const key = seeded(2).bytes(32);
  const { token, size, read } = await sealSeekable(chacha20Poly1305, key, data, { context: 'a' });
  const file = await read(0, size);
  const label = `${PURPOSE}\0c2sp.org/chunked-encryption@v1+AEAD_CHACHA20_POLY1305\0`;
  const macKey = createHmac('sha512', key)
    .update(concat(utf8(label), file.subarray(0, 24), utf8('a\x01')))
    .digest()
    .subarray(0, 32);
  expect(token).toEqual(
    tokenOf(data, {
      kind: 1,
      hash: 'sha512',
      macKey,
      body: file.subarray(0, 56),
      chunks: file.subarray(56),
      chunkBytes: 16384,
    }),
  );
});

test.each(SOURCES)("encryptSeekable's token for %i bytes", async (_, data) => {
  let fileKey;
  function wrapFileKey(key) {
    fileKey = key;
    return [{ args: ['none'], body: new Uint8Array(0) }];
  }
  const { token, size, read } = await encryptSeekable(data, { recipients: { wrapFileKey } });
  const file = await read(0, size);
  const start = Buffer.from(file).indexOf('\n--- ') + 49 + 16;
  const macKey = Buffer.from(hkdfSync('sha256', fileKey, file.subarray(start - 16, start), PURPOSE, 32));
  const body = concat(fileKey, file.subarray(0, start));
  expect(token).toEqual(
    tokenOf(data, { kind: 2, hash: 'sha256', macKey, body, chunks: file.subarray(start), chunkBytes: 65536 }),
  );
});
