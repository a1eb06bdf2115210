import { type Aead, backend, type StreamCipher } from 'snowmelt';
import { aesCtr, aesGcm } from 'snowmelt/aes';
import { DecryptStream, EncryptStream } from 'snowmelt/age';
import { chacha8, chacha20, chacha20Poly1305 } from 'snowmelt/chacha';
import { salsa20 } from 'snowmelt/salsa';
import { snowV, snowVGcm } from 'snowmelt/snow-v';
import { sosemanuk } from 'snowmelt/sosemanuk';
import type { FileJob, Reply, Request } from './messages.js';

const RUNNERS: Record<string, Aead | StreamCipher> = {
  'ChaCha20-Poly1305': chacha20Poly1305,
  'SNOW-V-GCM': snowVGcm,
  'AES-256-GCM': aesGcm,
  ChaCha20: chacha20,
  ChaCha8: chacha8,
  Salsa20: salsa20,
  'SNOW-V': snowV,
  SOSEMANUK: sosemanuk,
  'AES-256-CTR': aesCtr,
};
const [LAPS, LAP_MS, PROGRESS_MS] = [10, 20, 50];

const cancellation = new AbortController();
const reply = (message: Reply): void => postMessage(message);

async function convert({ kind, file, passphrase }: FileJob): Promise<void> {
  let reported = 0;
  function onProgress(bytes: number): void {
    if (performance.now() - reported < PROGRESS_MS) return;
    reported = performance.now();
    reply({ kind: 'progress', bytes });
  }
  const stream = new (kind === 'encrypt' ? EncryptStream : DecryptStream)({
    passphrase,
    onProgress,
    signal: cancellation.signal,
  });
  // Gathered as Blobs, which a browser may keep on disk. Response.blob() would hide the stream's own error.
  const blobs: Blob[] = [];
  let pending: Uint8Array<ArrayBuffer>[] = [];
  function write(chunk: Uint8Array<ArrayBuffer>): void {
    if (pending.push(chunk) < 128) return;
    blobs.push(new Blob(pending));
    pending = [];
  }
  await file.stream().pipeThrough(stream).pipeTo(new WritableStream({ write }));
  const blob = new Blob([...blobs, ...pending], { type: 'application/octet-stream' });
  // A browser that has run out of room for Blobs says so only when one is read.
  await blob.slice(-1).arrayBuffer();
  reply({ kind: 'done', blob });
}

/** The ciphers take turns on 256 KiB, and each keeps its best lap. */
function race(): void {
  const [key, data, out] = [new Uint8Array(32), new Uint8Array(2 ** 18), new Uint8Array(2 ** 18 + 16)];
  const best = new Map<string, number>();
  for (let lap = 1; lap <= LAPS; lap++) {
    const speeds = Object.entries(RUNNERS).map(([name, cipher]) => {
      const [nonce, start] = [new Uint8Array(cipher.nonceLength), performance.now()];
      let bytes = 0;
      for (; performance.now() - start < LAP_MS; bytes += data.length)
        ('seal' in cipher ? cipher.seal : cipher.xor)(key, nonce, data, { out });
      best.set(name, Math.max(best.get(name) ?? 0, bytes / (performance.now() - start) / 1000));
      return { name, authenticates: 'seal' in cipher, megabytesPerSecond: best.get(name) as number };
    });
    reply({ kind: 'speeds', speeds, backend: backend(), isFinal: lap === LAPS });
  }
}

addEventListener('message', async ({ data }: MessageEvent<Request>) => {
  try {
    if ('file' in data) await convert(data);
    else if (data.kind === 'race') race();
    else cancellation.abort();
  } catch (error) {
    reply(cancellation.signal.aborted ? { kind: 'cancelled' } : { kind: 'failed', message: (error as Error).message });
  }
});
