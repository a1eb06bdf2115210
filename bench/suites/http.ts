// A seekable reader's stream over HTTP, beside one plain download of the same file.
import { backends, httpSource, OpenStream, openSeekable, seal } from 'snowmelt';
import { chacha20Poly1305 as aead } from 'snowmelt/chacha';
import { type Contender, MiB, patternBytes, peer, type Suite } from '../work.js';
import { drained } from './piping.js';

const key = patternBytes(32, 2);

export const http: Suite = async (node) => {
  const url = await (node?.distantServer() ?? (await fetch('/distant-server')).text());
  const download = async (): Promise<ReadableStream<Uint8Array<ArrayBuffer>>> =>
    (await fetch(url)).body as ReadableStream<Uint8Array<ArrayBuffer>>;
  const [backend] = backends();
  const seekable: Contender = {
    name: 'snowmelt `stream()`',
    league: 'ours',
    backend,
    async prepare(data) {
      await fetch(url, { method: 'PUT', body: new Blob([seal(aead, key, data)]) });
      const reader = await openSeekable(aead, key, await httpSource(url));
      return drained(async () => reader.stream());
    },
  };
  const plain = peer('`fetch` into `OpenStream`', 'native', () =>
    drained(async () => (await download()).pipeThrough(new OpenStream(aead, key))),
  );
  return [
    {
      name: 'A whole file over HTTP, with 50 ms before each answer',
      sizes: [64 * MiB, 256 * MiB],
      expected: (data) => data,
      contenders: [seekable, plain],
    },
  ];
};
