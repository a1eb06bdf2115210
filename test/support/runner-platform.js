// Stands in for `#platform`: the addon's calls go to the runner that SNOWMELT_RUNNER names.
import { execFileSync, spawn } from 'node:child_process';
import { mkdtempSync, openSync, readSync, rmSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { WINDOW_AT, WORKSPACE_BYTES } from '../../src/generated/layout.js';
import { encodeRequest, extents } from './runner-protocol.js';

export * from '../../src/platform/node.js';

/** Named pipes, because the library's calls are synchronous and Node's own pipes are not. */
function connect(command) {
  const folder = mkdtempSync(join(tmpdir(), 'snowmelt-'));
  const [requests, replies] = [join(folder, 'requests'), join(folder, 'replies')];
  execFileSync('mkfifo', [requests, replies]);
  const env = { ...process.env, REQUESTS: requests, REPLIES: replies };
  spawn('sh', ['-c', 'exec "$@" <"$REQUESTS" >"$REPLIES"', 'sh', ...command], { env, stdio: 'inherit' }).unref();
  const [to, from] = [openSync(requests, 'w'), openSync(replies, 'r')];
  rmSync(folder, { recursive: true });
  return {
    send(bytes) {
      for (let at = 0; at < bytes.length; ) at += writeSync(to, bytes, at);
    },
    receive(length) {
      const bytes = Buffer.alloc(length);
      for (let at = 0, count; at < length; at += count) {
        count = readSync(from, bytes, at, length - at);
        if (count === 0) throw new Error(`${command.join(' ')} stopped; its report is above`);
      }
      return bytes;
    },
  };
}

export function loadAddon() {
  const { send, receive } = connect(JSON.parse(process.env.SNOWMELT_RUNNER));
  const backends = {};
  for (let name; name !== 'portable'; ) {
    const entry = receive(20);
    name = entry.toString('latin1', 0, entry.indexOf(0));
    if (entry.readInt32LE(16) >= 0) backends[name] = entry.readInt32LE(16);
  }

  const workspace = new Uint8Array(WORKSPACE_BYTES);
  function runOn(input, output) {
    send(encodeRequest(workspace.subarray(0, WINDOW_AT), input, output));
    const reply = receive(4 + WINDOW_AT + output.length);
    workspace.set(reply.subarray(4, 4 + WINDOW_AT));
    output.set(reply.subarray(4 + WINDOW_AT));
    return reply.readInt32LE(0);
  }
  function run() {
    const { read, written } = extents(workspace);
    return runOn(workspace.subarray(WINDOW_AT, WINDOW_AT + read), workspace.subarray(WINDOW_AT, WINDOW_AT + written));
  }
  let jobs = 0;
  /** A whole table goes through the pipes with each request, and a job takes far more turns than a slice. */
  const openThreads = (onDone) => (input, output) => {
    setImmediate(onDone, ++jobs, runOn(input, output));
    return jobs;
  };
  return { workspace, backends, run, runOn, preferHugePages() {}, returnPages: () => 0, openThreads };
}
