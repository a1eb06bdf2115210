// What readBlob leaves in a real profile of Chromium. One in memory, as the other tests have, would write nothing.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { chromium } from 'playwright';
import { expect, onTestFinished, test } from 'vitest';
import { chromiumOptions } from '../../scripts/lib/browsers.js';
import { ROOT } from '../../scripts/lib/shell.js';
import { scratchFolder, shell } from '../support/install.js';
import { serve } from '../support/loopback.js';
import { bundleForBrowser } from '../support/pages.js';

const scratch = scratchFolder();

async function inNewProfile(profile) {
  const bundle = await bundleForBrowser(join(ROOT, 'dist/web/index.js'));
  const origin = await serve(({ url }, response) =>
    response.setHeader('Content-Type', url === '/' ? 'text/html' : 'text/javascript').end(url === '/' ? '' : bundle),
  );
  const context = await chromium.launchPersistentContext(profile, chromiumOptions());
  onTestFinished(() => context.close());
  const page = await context.newPage();
  await page.goto(origin);
  return page;
}

test('readBlob takes more than the 500 MB that Chromium allows when it has just started', async () => {
  const page = await inNewProfile(join(scratch, 'large'));
  const size = await page.evaluate(`import('/snowmelt.js').then(async ({ readBlob }) => {
    const chunks = Array(520).fill(new Uint8Array(2 ** 20));
    return (await readBlob(new ReadableStream({ pull: (out) => (chunks.length ? out.enqueue(chunks.pop()) : out.close()) }))).size;
  })`);
  expect(size).toBe(520 * 2 ** 20);
});

test('readBlob puts nothing on disk, although Response.blob() does', async () => {
  const profile = join(scratch, 'marked');
  const page = await inNewProfile(profile);

  async function reachesDisk(collect) {
    const mark = randomUUID();
    const size = await page.evaluate(`(async () => {
      const { readBlob } = await import('/snowmelt.js');
      const chunks = Array.from({ length: 384 }, () => new TextEncoder().encode('${mark}'.padEnd(65536)));
      const stream = new ReadableStream({ pull: (out) => (chunks.length ? out.enqueue(chunks.pop()) : out.close()) });
      globalThis.kept = await ${collect};
      return (await kept.arrayBuffer()).byteLength;
    })()`);
    expect(size).toBe(24 * 2 ** 20);
    return shell(profile, `grep -rlsF ${mark} . || true`) !== '';
  }
  expect([await reachesDisk('readBlob(stream)'), await reachesDisk('new Response(stream).blob()')]).toEqual([
    false,
    true,
  ]);
});
