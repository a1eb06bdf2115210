import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/** A server on loopback that lasts as long as the test. Resolves to its origin. */
export async function serve(handle) {
  const server = createServer(handle).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return `http://127.0.0.1:${server.address().port}`;
}

/** For a server that cannot pick a port of its own. */
export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };

/** `onPost` is given the text of a POST to any path. */
export function serveFolder(folder, headers = {}, onPost = undefined) {
  return serve(async (request, response) => {
    if (request.method === 'POST') onPost(await text(request));
    const { pathname } = new URL(request.url, 'http://localhost');
    const body = await readFile(join(folder, pathname)).catch(() => undefined);
    response
      .writeHead(body ? 200 : 404, { 'Content-Type': TYPES[extname(pathname)] ?? 'text/plain', ...headers })
      .end(body);
  });
}

/** Answers as a server that honours Range does. `file` has `length` and `subarray`; a header set to null is left out. */
export async function sendRange(request, response, file, headers = {}) {
  const [, first, last] = /^bytes=(\d+)-(\d*)$/.exec(request.headers.range);
  const [start, end] = [Number(first), Math.min(last ? Number(last) + 1 : file.length, file.length)];
  if (start >= file.length) return response.writeHead(416, { 'Content-Range': `bytes */${file.length}` }).end();
  const all = {
    'Content-Range': `bytes ${start}-${end - 1}/${file.length}`,
    'Content-Length': end - start,
    ...headers,
  };
  response.writeHead(206, Object.fromEntries(Object.entries(all).filter(([, value]) => value !== null)));
  response.end(request.method === 'HEAD' ? undefined : await file.subarray(start, end));
}
