// A file server on loopback that misbehaves to order. It takes its orders over HTTP, so that a page can give them too.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer, json } from 'node:stream/consumers';

/**
 * What one answer does. With no field set, it is honest.
 *   status, headers   sent in place of the file, or beside it; a header set to null is left out
 *   whole             answers 200 with the whole file
 *   cap               the most bytes in a 206
 *   hides             exposes no header to other origins
 *   together          answers only once so many requests are open
 *   dropAfter         sends so many bytes, and loses the connection: at once for 0, and otherwise at PUT /drop
 *   stallAfter        sends so many bytes, and no more
 *   token             answers 403, or the status `expired`, unless the query is this
 */
async function answer(request, response, file, order) {
  const asked = /^bytes=(\d+)-(\d*)$/.exec(request.headers.range ?? '');
  const isWhole = order.whole || !asked;
  const start = isWhole ? 0 : Number(asked[1]);
  const end = isWhole
    ? file.length
    : Math.min(file.length, start + (order.cap ?? Infinity), asked[2] ? Number(asked[2]) + 1 : Infinity);
  const isRefused = order.token !== undefined && !request.url.endsWith(`?${order.token}`);
  const status = isRefused ? (order.expired ?? 403) : (order.status ?? (isWhole ? 200 : start < end ? 206 : 416));
  const body = status < 300 ? file.subarray(start, end) : file.subarray(0, 0);
  const headers = {
    'Access-Control-Expose-Headers': order.hides ? null : '*',
    'Content-Range': status === 206 ? `bytes ${start}-${end - 1}/${file.length}` : null,
    'Content-Length': body.length,
    'Drop-After': order.dropAfter < body.length ? `${order.dropAfter} ${request.socket.remotePort}` : null,
    ...order.headers,
  };
  response.writeHead(status, Object.fromEntries(Object.entries(headers).filter(([, value]) => value !== null)));
  const cut = order.dropAfter ?? order.stallAfter;
  if (request.method === 'HEAD') return response.end();
  if (cut === undefined || cut >= body.length) return response.end(body);
  await new Promise((resolve) => response.write(body.subarray(0, cut), resolve));
  return order.dropAfter === 0 ? request.socket.destroy() : undefined;
}

const servers = new Map();

/** Resolves to its origin. PUT /file sets the file, PUT /orders takes `{ next, later }`, and GET /log tells of the requests. */
export async function startUnrulyServer() {
  let [file, orders, log] = [Buffer.alloc(0), { next: [], later: {} }, []];
  const [open, waiting] = [new Set(), []];

  async function serveFile(request, response) {
    const order = orders.next.shift() ?? orders.later;
    open.add(response);
    response.on('close', () => open.delete(response));
    const { method, url, headers } = request;
    log.push({ method, url, range: headers.range, time: Date.now(), port: request.socket.remotePort, open: open.size });
    if (open.size >= order.together) for (const goOn of waiting.splice(0)) goOn();
    else if (order.together) await new Promise((resolve) => waiting.push(resolve));
    await answer(request, response, file, order);
  }

  function dropConnection(port) {
    for (const { socket } of open) if (socket?.remotePort === port) socket.destroy();
  }

  // Closing an idle connection could cross with a client's next request on it.
  const server = createServer({ keepAliveTimeout: 0 }, async (request, response) => {
    response.setHeader('Access-Control-Allow-Origin', '*');
    if (request.method === 'OPTIONS') return response.writeHead(204, { 'Access-Control-Allow-Methods': '*' }).end();
    if (request.url === '/log') return response.end(JSON.stringify({ requests: log, open: open.size }));
    if (request.method !== 'PUT') return serveFile(request, response);
    if (request.url.startsWith('/drop?')) dropConnection(Number(request.url.slice(6)));
    else if (request.url === '/file') file = await buffer(request);
    else [orders, log] = [await json(request), []];
    return response.end();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  servers.set(origin, server);
  return origin;
}

export async function stopUnrulyServer(origin) {
  servers.get(origin).close().closeAllConnections();
}
