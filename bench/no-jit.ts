// Argon2id on the js backend, in engines whose JIT is off, as it is in a browser's high-security mode.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright';
import { build } from 'rolldown';
import { chromiumOptions } from '../scripts/lib/browsers.js';
import { ROOT, run } from '../scripts/lib/shell.js';
import type { Result } from './measure.js';
import { MACHINE } from './results.js';
import { table } from './table.js';

async function inNode(script: string): Promise<[string, Result]> {
  const path = join(ROOT, 'build/no-jit.cjs');
  writeFileSync(path, `${script}.then((result) => console.log(JSON.stringify(result)));`);
  return [`Node ${process.versions.node}`, JSON.parse(await run([process.execPath, '--jitless', path]))];
}

async function inChromium(script: string): Promise<[string, Result]> {
  const options = chromiumOptions();
  const browser = await chromium.launch({ ...options, args: [...options.args, '--js-flags=--jitless'] });
  try {
    return [`Chromium ${Number.parseInt(browser.version(), 10)}`, await (await browser.newPage()).evaluate(script)];
  } finally {
    await browser.close();
  }
}

export async function withoutJit(): Promise<string> {
  const { output } = await build({
    cwd: ROOT,
    input: 'bench/no-jit-work.ts',
    platform: 'browser',
    write: false,
    output: { format: 'iife', name: 'work' },
  });
  const script = `${output[0].code}\nwork.measureArgon2()`;
  const results = [await inNode(script), await inChromium(script)];
  return results.map(([name, result]) => `${name} with \`--jitless\` on ${MACHINE}:\n\n${table(result)}`).join('\n\n');
}
