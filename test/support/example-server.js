// Loaded before an example. It stands in for the network: `fetch` of any name that ends in .age gives an age file of
// 100,000 zeros under the passphrase "correct horse", by range if asked.
import { encrypt } from 'snowmelt/age';

globalThis.fetch = async (url, init) => {
  const request = new Request(url, init);
  if (!new URL(request.url).pathname.endsWith('.age')) return new Response(null, { status: 404 });
  globalThis.exampleFile ??= encrypt(new Uint8Array(100_000), { passphrase: 'correct horse', workFactor: 1 });
  const file = await globalThis.exampleFile;
  const [isRange, first = 0, last] = /^bytes=(\d+)-(\d*)$/.exec(request.headers.get('Range')) ?? [];
  const end = Math.min(file.length, last ? Number(last) + 1 : file.length);
  const range = isRange && { 'Content-Range': `bytes ${first}-${end - 1}/${file.length}` };
  return new Response(file.slice(first, end), {
    status: isRange ? 206 : 200,
    headers: { ETag: '"1"', 'Content-Length': `${end - first}`, ...range },
  });
};
