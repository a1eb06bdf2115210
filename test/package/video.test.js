// The recipe that plays an encrypted video through a service worker.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encrypt, generateIdentity } from 'snowmelt/age';
import { beforeAll, expect, test } from 'vitest';
import { concat, range, seeded, utf8, withBitFlipped } from '../support/bytes.js';
import { exampleWith, importExampleWith, writeExamples } from '../support/examples.js';
import { scratchFolder, shell } from '../support/install.js';
import { sendRange, serve } from '../support/loopback.js';
import { bundleForBrowser, openInChromium } from '../support/pages.js';

const [WIDTH, HEIGHT, SECONDS, FRAMES_A_SECOND] = [320, 240, 100, 10];
// The key comes as the recipe for sharing gives it.
writeExamples();
const { newFileKey, openShare } = await importExampleWith('function openShare');
const owner = generateIdentity();
const { recipient, share } = await newFileKey(owner.recipient);
const identity = await openShare(share, owner.identity);
const folder = scratchFolder();
const files = { '/': '<!doctype html><video muted></video>' };

/** The top half shows the second as a grey. The rest is noise, which makes the file long. */
function makeVideo() {
  const [pixels, noise] = [WIDTH * HEIGHT, seeded(1).bytes(WIDTH * HEIGHT)];
  const frames = range(SECONDS * FRAMES_A_SECOND).map((i) => {
    const frame = new Uint8Array(1.5 * pixels).fill(128).fill(20 + 2 * Math.floor(i / FRAMES_A_SECOND), 0, pixels / 2);
    frame.set(noise.subarray(i, i + pixels / 2), pixels / 2);
    return frame;
  });
  writeFileSync(join(folder, 'raw'), concat(frames));
  const quality = '--codec=vp8 --rt --cpu-used=16 --min-q=0 --max-q=0 --kf-max-dist=0';
  shell(folder, `vpxenc -q ${quality} -w ${WIDTH} -h ${HEIGHT} --fps=${FRAMES_A_SECOND}/1 -o video.webm raw`);
  return readFileSync(join(folder, 'video.webm'));
}

beforeAll(async () => {
  files['/video.age'] = await encrypt(makeVideo(), { recipients: recipient });
  files['/damaged.age'] = withBitFlipped(files['/video.age'], 8 * 200_000);
  files['/page.js'] = await bundleForBrowser(exampleWith('function showVideo'));
  files['/service-worker.js'] = await bundleForBrowser(exampleWith('globalThis.onfetch'));
});

/** A page that shows `url`, with `failure` as the code that the recipe reports. */
async function showing(url, identities) {
  const starts = [];
  const origin = await serve((request, response) => {
    const file = files[request.url];
    if (!request.url.endsWith('.age'))
      return response.setHeader('Content-Type', request.url === '/' ? 'text/html' : 'text/javascript').end(file);
    starts.push(Number(/\d+/.exec(request.headers.range)));
    return sendRange(request, response, file);
  });
  const page = await openInChromium(origin);
  await page.evaluate(`import('/page.js').then(({ showVideo }) => {
    globalThis.video = document.querySelector('video');
    globalThis.failure = new Promise((resolve) => showVideo(video, { url: '${url}', identities: Uint8Array.of(${identities.join()}), type: 'video/webm' }, resolve));
  })`);
  return { page, starts };
}

/** Seeks, plays a little, and reads the second from the picture. */
const secondShownAt = (page, second) =>
  page.evaluate(async (time) => {
    const next = (type) => new Promise((resolve) => video.addEventListener(type, resolve, { once: true }));
    if (video.readyState === 0) await next('loadedmetadata');
    video.currentTime = time + 0.05;
    await next('seeked');
    const canvas = new OffscreenCanvas(video.videoWidth, video.videoHeight).getContext('2d');
    await video.play();
    await new Promise((resolve) => video.requestVideoFrameCallback(() => resolve(canvas.drawImage(video, 0, 0))));
    video.pause();
    const luma = 16 + (canvas.getImageData(50, 50, 1, 1).data[0] * 219) / 255;
    return (luma - 20) / 2;
  }, second);

test('it plays and seeks, also after the browser has stopped the worker', async () => {
  const { page, starts } = await showing('/video.age', identity);
  const expectSecond = async (second) => expect(Math.abs((await secondShownAt(page, second)) - second)).toBeLessThan(2);
  await expectSecond(0);
  await expectSecond(90);
  expect(await page.evaluate('video.duration')).toBeCloseTo(SECONDS, 0);
  // The player went straight to that part of the file.
  const { length } = files['/video.age'];
  expect(starts.some((start) => start > 0.85 * length && start < 0.91 * length)).toBe(true);

  const session = await page.context().newCDPSession(page);
  await session.send('ServiceWorker.enable');
  await session.send('ServiceWorker.stopAllWorkers');
  starts.length = 0;
  await expectSecond(60);
  expect(starts).toContain(0);
});

test.each([
  ['/video.age', utf8(owner.identity), 'WRONG_KEY'],
  ['/damaged.age', identity, 'AUTH_FAILED'],
])('the page is told why %s does not play', async (url, identities, code) => {
  const { page } = await showing(url, identities);
  expect(await page.evaluate('video.play().catch(() => {}), failure')).toBe(code);
});
