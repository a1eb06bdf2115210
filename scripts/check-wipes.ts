// Takes each wipe in src/ out in turn, and requires that a test in test/wiping fails. Arguments pick files by name.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { filesIn, inParallel, ROOT, run } from './lib/shell.js';
import { wipesIn } from './lib/wipes.js';

const COMMAND = [process.execPath, 'node_modules/vitest/vitest.mjs', 'run', '--mode', 'wiping', '--bail=1'];
const wanted = process.argv.slice(2);

const wipes = filesIn('src', /\.ts$/)
  .filter(
    (path) => !path.includes('/generated/') && (wanted.length === 0 || wanted.some((name) => path.includes(name))),
  )
  .flatMap((path) =>
    wipesIn(readFileSync(join(ROOT, path), 'utf8')).map(({ line }, number) => ({ path, line, number })),
  );

await run(COMMAND);
const unnoticed: string[] = [];
await inParallel(wipes, async ({ path, line, number }) => {
  const failure = await run(COMMAND, { ...process.env, SNOWMELT_WITHOUT_WIPE: `${path}:${number}` }).then(
    () => '',
    (error: Error) => error.message,
  );
  // A file that no longer compiles would fail too, but before any test had run.
  if (/Tests .*\d+ failed/.test(failure)) return;
  unnoticed.push(`${path}:${line}`);
  console.error(`No test needs the wipe at ${path}:${line}. ${failure.slice(0, 400)}`);
});
console.log(`${wipes.length - unnoticed.length} of ${wipes.length} wipes are needed by a test.`);
process.exitCode = unnoticed.length > 0 || wipes.length === 0 ? 1 : 0;
