// A file server on a thread of its own, which waits 50 ms before each answer. PUT stores its one file.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';

let origin: Promise<string> | undefined;

async function start(): Promise<string> {
  const worker = new Worker(new URL('./distant-server-thread.js', import.meta.url), { execArgv: [] });
  const [port] = await once(worker, 'message');
  worker.unref();
  return `http://127.0.0.1:${port}`;
}

export function distantServer(): Promise<string> {
  origin ??= start();
  return origin;
}
