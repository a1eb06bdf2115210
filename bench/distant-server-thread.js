import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { parentPort } from 'node:worker_threads';

const DELAY_MS = 50;
const OPEN_TO_ALL = {
  'Access-Control-Allow-Origin': '*',
  'Access-Control-Allow-Methods': '*',
  'Access-Control-Expose-Headers': '*',
  'Cache-Control': 'no-store',
};
let file;

const server = createServer(async (request, response) => {
  if (request.method === 'PUT') file = await buffer(request);
  if (request.method !== 'GET') return response.writeHead(204, OPEN_TO_ALL).end();
  await sleep(DELAY_MS);
  const [first, last] = request.headers.range?.match(/\d+/g).map(Number) ?? [];
  const body = first === undefined ? file : file.subarray(first, last + 1);
  const range = first === undefined ? {} : { 'Content-Range': `bytes ${first}-${last}/${file.length}` };
  return response
    .writeHead(first === undefined ? 200 : 206, { ...OPEN_TO_ALL, ...range, 'Content-Length': body.length })
    .end(body);
}).listen(0, '127.0.0.1', () => parentPort.postMessage(server.address().port));
