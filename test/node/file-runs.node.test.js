// transformFile with our own streams, on files long enough for native threads to read and write them.
import { execFileSync } from 'node:child_process';
import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { OpenStream, SealStream, seal, useBackend, useThreads } from 'snowmelt';
import * as age from 'snowmelt/age';
import { chacha20Poly1305 as aead } from 'snowmelt/chacha';
import { transformFile } from 'snowmelt/node';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { FileWriter } from '../../src/node/file-writer.js';
import { BACKENDS } from '../support/backends.js';
import { concat, seeded, withBitFlipped } from '../support/bytes.js';
import { onEachExecutor, restoreThreads } from '../support/executors.js';
import { expectBytes, expectError, rejection } from '../support/expect.js';
import { scratchFolder } from '../support/install.js';
import { runScript } from '../support/scripts.js';
import { STREAMS } from '../support/stream-table.js';
import { attempt } from '../support/streams.js';

const MiB = 2 ** 20;
const key = seeded(1).bytes(32);
const DATA = concat(Array(3).fill(seeded(2).bytes(3 * MiB + 1)));
const folder = scratchFolder();
const [input, output] = [join(folder, 'input'), join(folder, 'output')];

afterEach(() => {
  vi.restoreAllMocks();
  for (const path of [input, output]) rmSync(path, { force: true });
  expect(readdirSync(folder)).toEqual([]);
});

onEachExecutor('files', (fits) => {
  const streams = STREAMS.filter(({ name }) => !/^CipherStream with (?!chacha20$)|SNOW|AES_128/.test(name)).filter(
    fits,
  );

  describe.each(streams)('through $name', ({ name, keyLength, make, input: inputFor, plaintext }) => {
    const ownKey = key.subarray(0, keyLength);

    test('come out right around the ends of chunks, with progress to the last byte', async () => {
      for (const length of [0, MiB, MiB + 5 * 65536, MiB + 5 * 65536 + 1]) {
        const bytes = inputFor(ownKey, DATA.subarray(0, length));
        const seen = [0];
        writeFileSync(input, bytes);
        await transformFile(input, output, make(ownKey, { onProgress: (count) => seen.push(count) }));
        expect(Buffer.compare(plaintext(ownKey, readFileSync(output)), DATA.subarray(0, length))).toBe(0);
        expect([seen.at(-1), seen.toSorted((a, b) => a - b)]).toEqual([bytes.length, seen]);
      }
    });

    if (!/^(OpenStream|age Decrypt)/.test(name)) return;

    test('fail as the stream does, wherever they are damaged', async () => {
      const bytes = inputFor(ownKey, DATA.subarray(0, MiB + 7 * 65536));
      for (const damaged of [
        withBitFlipped(bytes, 8 * (MiB + 200_000)),
        withBitFlipped(bytes, 8 * bytes.length - 1),
        bytes.subarray(0, -100_000),
        concat(bytes, bytes),
      ]) {
        writeFileSync(input, damaged);
        const { error } = await attempt(make(ownKey), [damaged]);
        expect(await rejection(transformFile(input, output, make(ownKey)))).toEqual(error);
        expect([error.name, existsSync(output)]).toEqual(['SnowmeltError', false]);
      }
    });
  });
});

describe.runIf((BACKENDS[0] !== 'wasm' || process.env.SNOWMELT_STRICT) && process.platform !== 'win32')(
  'a long file',
  () => {
    beforeEach(() => {
      useBackend(BACKENDS[0]);
      useThreads(2);
      writeFileSync(input, DATA);
    });
    afterEach(restoreThreads);

    /** Calls `act` once the threads have begun. */
    function sealingAnd(act) {
      const once = vi.fn().mockImplementationOnce(act);
      return new SealStream(aead, key, { onProgress: (bytes) => bytes > MiB && once() });
    }

    test('is read and written by the threads themselves', async () => {
      const writes = vi.spyOn(FileWriter.prototype, 'write');
      const { identity: identities, recipient: recipients } = age.generateIdentity();
      await transformFile(input, output, new age.EncryptStream({ recipients }));
      await transformFile(output, output, new age.DecryptStream({ identities }));
      expectBytes(readFileSync(output), DATA);
      const bytesWrittenHere = writes.mock.calls.reduce((sum, [{ length }]) => sum + length, 0);
      expect(bytesWrittenHere).toBeGreaterThan(2 * MiB);
      expect(bytesWrittenHere).toBeLessThan(3 * MiB);
    });

    test.each([
      ['grows', () => appendFileSync(input, DATA)],
      ['is cut', () => truncateSync(input, 2 * MiB)],
    ])('that %s meanwhile is SOURCE_FAILED', async (_, change) => {
      appendFileSync(input, concat(DATA, DATA));
      expectError(await rejection(transformFile(input, output, sealingAnd(change))), 'SOURCE_FAILED', /changed/);
      expect(existsSync(output)).toBe(false);
    });

    test("that does not fit fails with the system's error, and leaves no output", async () => {
      const code = await runScript(`
      import { execFileSync } from 'node:child_process';
      import { SealStream } from 'snowmelt';
      import { chacha20Poly1305 } from 'snowmelt/chacha';
      import { transformFile } from 'snowmelt/node';
      process.on('SIGXFSZ', () => {});
      execFileSync('prlimit', ['--pid', String(process.pid), '--fsize=${5 * MiB}']);
      const stream = new SealStream(chacha20Poly1305, new Uint8Array(32));
      await transformFile(...${JSON.stringify([input, output])}, stream).catch(({ code }) => console.log(JSON.stringify(code)));`);
      expect([code, existsSync(output)]).toEqual(['EFBIG', false]);
    });

    test('may be a pipe', async () => {
      rmSync(input);
      execFileSync('mkfifo', [input]);
      await Promise.all([
        writeFile(input, seal(aead, key, DATA)),
        transformFile(input, output, new OpenStream(aead, key)),
      ]);
      expectBytes(readFileSync(output), DATA);
    });
  },
);

test("a stream's own signal stops its file, and is let go of afterwards", async () => {
  writeFileSync(input, DATA);
  const controller = new AbortController();
  const { signal } = controller;
  const removal = vi.spyOn(signal, 'removeEventListener');
  await transformFile(input, output, new SealStream(aead, key, { signal }));
  expect(removal).toHaveBeenCalledOnce();
  const onProgress = (bytes) => bytes > 4 * MiB && controller.abort('enough');
  expect(await rejection(transformFile(input, output, new SealStream(aead, key, { signal, onProgress })))).toBe(
    'enough',
  );
});

test('a stream of ours whose end was replaced is used through that end', async () => {
  writeFileSync(input, key);
  const stream = new SealStream(aead, key);
  stream.readable = stream.readable.pipeThrough(new OpenStream(aead, key));
  await transformFile(input, output, stream);
  expectBytes(readFileSync(output), key);
});
