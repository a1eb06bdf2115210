// Run by a plain Node, on the built package: pipes more than 4 GiB through two stages, and prints the peak memory.
import { OpenStream, randomBytes, SealStream } from 'snowmelt';
import * as age from 'snowmelt/age';
import { chacha20Poly1305 } from 'snowmelt/chacha';
import * as secretstream from 'snowmelt/secretstream';

const key = randomBytes(32);
const { identity, recipient } = age.generateIdentity();
const copying = () => new TransformStream({ transform: (chunk, controller) => controller.enqueue(chunk.slice()) });
const STAGES = {
  copy: () => [copying(), copying()],
  chunked: () => [new SealStream(chacha20Poly1305, key), new OpenStream(chacha20Poly1305, key)],
  age: () => [new age.EncryptStream({ recipients: recipient }), new age.DecryptStream({ identities: identity })],
  secretstream: () =>
    [secretstream.EncryptStream, secretstream.DecryptStream].map((Stream) => new Stream(key, { chunkSize: 65536 })),
};

/** The stream repeats a pattern whose length is prime, so no misplaced chunk can match. */
const PERIOD = 1_000_003;
const pattern = Buffer.alloc(2 * PERIOD, randomBytes(PERIOD));
const patternAt = (offset, length) => new Uint8Array(pattern.buffer, offset % PERIOD, length);

let sent = 0;
let matchingBytes = 0;
let writes = 0;
// Sampled, because the system's own peak starts at the parent's.
let peak = 0;
const source = new ReadableStream({
  pull(controller) {
    controller.enqueue(patternAt(sent, 65536));
    sent += 65536;
    if (sent === 2 ** 32 + 2 ** 27) controller.close();
  },
});
const sink = new WritableStream({
  write(chunk) {
    if (Buffer.compare(chunk, patternAt(matchingBytes, chunk.length)) !== 0)
      throw new Error(`wrong near ${matchingBytes}`);
    matchingBytes += chunk.length;
    if (writes++ % 16 === 0) peak = Math.max(peak, process.memoryUsage.rss());
  },
});
await STAGES[process.argv[2]]()
  .reduce((readable, stage) => readable.pipeThrough(stage), source)
  .pipeTo(sink);
console.log(JSON.stringify({ matchingBytes, peakMiB: Math.round(peak / 2 ** 20) }));
