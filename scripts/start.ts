// Encrypts a file, decrypts it again and compares, all inside a new temporary folder.
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { mkdtemp, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { backend, backends, OpenStream, randomBytes, SealStream, threads } from 'snowmelt';
import { chacha20Poly1305 } from 'snowmelt/chacha';
import { transformFile } from 'snowmelt/node';

async function digestOf(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest('hex');
}

function describeBackend(): string {
  if (backend() !== 'wasm') return `${backend()} (the native addon)`;
  return backends().length > 1 ? 'wasm (as asked)' : 'wasm (no addon here; with a C compiler, npm run build makes it)';
}

function describeThreads(): string {
  if (threads() === 0) return 'none (as asked)';
  return backend() === 'wasm'
    ? 'none (in Node, only the addon has them)'
    : `up to ${threads()} (SNOWMELT_THREADS sets it)`;
}

async function roundTrip(input: string, folder: string, signal: AbortSignal): Promise<void> {
  const file = await stat(input);
  if (!file.isFile()) throw new Error(`${input} is not a file.`);
  const [sealed, opened] = [join(folder, 'sealed'), join(folder, 'opened')];
  const key = randomBytes(32);
  console.log(`File:      ${input} (${file.size.toLocaleString('en-US')} bytes)`);
  console.log(`Backend:   ${describeBackend()}`);
  console.log(`Threads:   ${describeThreads()}`);

  const passes = [
    ['Encrypted:', input, sealed, new SealStream(chacha20Poly1305, key)],
    ['Decrypted:', sealed, opened, new OpenStream(chacha20Poly1305, key)],
  ] as const;
  for (const [label, from, to, stream] of passes) {
    const start = performance.now();
    await transformFile(from, to, stream, { signal });
    const ms = performance.now() - start;
    console.log(
      `${label} ${ms.toFixed(0)} ms, ${(file.size / ms / 1000).toFixed(1)} MB/s from file to file, synced to disk`,
    );
  }
  if ((await digestOf(input)) !== (await digestOf(opened)))
    throw new Error('The decrypted file differs from the input.');
  console.log('Checked:   the decrypted file equals the input');
}

// npm runs scripts in the project's root, and names the user's own folder in INIT_CWD.
const input = resolve(process.env.INIT_CWD ?? '.', process.argv[2] ?? process.execPath);
const folder = await mkdtemp(join(tmpdir(), 'snowmelt-'));
const interruption = new AbortController();
process.once('SIGINT', () => interruption.abort(new Error('Interrupted.')));
try {
  await roundTrip(input, folder, interruption.signal);
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
} finally {
  await rm(folder, { recursive: true });
}
