// Debian's nginx, which the test starts: two servers with the same file, saved at different times.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { httpSource, readAll } from 'snowmelt';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { TOOLS } from '../../../scripts/lib/toolchain.js';
import { concat, range, seeded } from '../../support/bytes.js';
import { expectBytes, expectError, rejection } from '../../support/expect.js';
import { scratchFolder } from '../../support/install.js';
import { freePort } from '../../support/loopback.js';
import { SEEKABLE } from '../../support/seekable-table.js';

const [KEY, DATA] = [seeded(1).bytes(32), seeded(2).bytes(3_000_000)];
const { seal, open } = SEEKABLE.at(-1);
const folder = scratchFolder();

function store(name, bytes, time) {
  mkdirSync(join(folder, name), { recursive: true });
  writeFileSync(join(folder, name, 'file'), bytes);
  utimesSync(join(folder, name, 'file'), time, time);
}

const configuration = (port) => `
  daemon off; master_process off; pid nginx.pid; events {}
  http {
    access_log off;
    ${['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((name) => `${name}_temp_path temporary;`).join(' ')}
    upstream both { server unix:${folder}/a.socket; server unix:${folder}/b.socket; }
    limit_req_zone $server_port zone=few:1m rate=10r/s;
    ${['a', 'b'].map((name) => `server { listen unix:${folder}/${name}.socket; root ${name}; }`).join(' ')}
    server {
      listen 127.0.0.1:${port};
      location /balanced/ { proxy_pass http://both/; }
      location /gzip/ { alias a/; gzip on; gzip_types *; }
      location /no-ranges/ { alias a/; max_ranges 0; }
      location /limited/ { alias a/; limit_req zone=few; }
    }
  }`;

// SNOWMELT_ORACLE turns on the tests against other programs.
describe.runIf(process.env.SNOWMELT_ORACLE)('nginx', () => {
  let [nginx, origin] = [];

  beforeAll(async () => {
    const [file, port] = [seal(KEY, DATA), await freePort()];
    store('a', file, 1e9);
    store('b', file, 2e9);
    writeFileSync(join(folder, 'nginx.conf'), configuration(port));
    nginx = spawn(join(TOOLS, 'nginx/usr/sbin/nginx'), ['-p', folder, '-c', 'nginx.conf', '-e', 'error.log'], {
      stdio: 'inherit',
    });
    origin = `http://127.0.0.1:${port}`;
    await vi.waitFor(() => fetch(origin, { method: 'HEAD' }), 10_000);
  });
  afterAll(async () => {
    nginx.kill();
    await once(nginx, 'exit');
  });

  test.each(['balanced', 'gzip', 'limited'])('serves a reader at /%s', async (path) => {
    const reader = await open(KEY, await httpSource(`${origin}/${path}/file`));
    const offsets = range(3).map((i) => i * 1_000_000);
    const pieces = [];
    for (const offset of offsets) pieces.push(await reader.read(offset, 99));
    expectBytes(concat(pieces), concat(offsets.map((offset) => DATA.subarray(offset, offset + 99))));
    expectBytes(await readAll(reader.stream()), DATA);
  });

  test.each([
    ['no-ranges/file', /ignores the Range/, undefined],
    ['gzip/missing', /404/, 404],
  ])('is refused at /%s', async (path, cause, httpStatus) => {
    const error = await rejection(httpSource(`${origin}/${path}`));
    expectError(error, 'SOURCE_FAILED', cause);
    expect(error.httpStatus).toBe(httpStatus);
  });

  test("gives two ETags, which the source's own read refuses", async () => {
    const source = await httpSource(`${origin}/balanced/file`);
    expectError(await rejection(source.read(0, 9)), 'SOURCE_FAILED', /changed/);
  });

  test('with another file on one server is SOURCE_FAILED, and no damage', async () => {
    const reader = await open(KEY, await httpSource(`${origin}/balanced/file`));
    store('b', seal(KEY, DATA).reverse(), 2e9);
    const errors = await Promise.all([0, 1_000_000].map((offset) => rejection(reader.read(offset, 9))));
    expect(errors.map((error) => error?.code).sort()).toEqual(['SOURCE_FAILED', undefined]);
  });
});
