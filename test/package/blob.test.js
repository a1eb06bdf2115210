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

const profile = scratchFolder();

test('readBlob puts nothing on disk, although Response.blob() does', async () => {
  const bundle = await bundleForBrowser(join(ROOT, 'dist/web/index.js'));
  const origin = await serve(({ url }, response) =>
    response.setHeader('Content-Type', url === '/' ? 'text/html' : 'text/javascript').end(url === '/' ? '' : bundle),
  );
  const context = await chromium.launchPersistentContext(profile, chromiumOptions());
  onTestFinished(() => context.close());
  const page = await context.newPage();
  await page.goto(origin);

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
