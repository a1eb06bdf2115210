// A clean folder with the released file installed, and test/consumers/program.js as program.mjs and program.cjs.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'rolldown';
import { beforeAll, expect } from 'vitest';
import { backendsByCpuInfo } from '../../scripts/lib/cpu.js';
import { ROOT } from '../../scripts/lib/shell.js';
import { digestOfLongMessages } from '../consumers/program.js';
import { makeConsumer, scratchFolder, shell } from './install.js';

export const [BEST_BACKEND] = backendsByCpuInfo();

const SCRIPTS = {
  'main.mjs': "import { report } from './program.mjs'; report().then(console.log);",
  'main.cjs': "require('./program.cjs').report().then(console.log);",
  'page.mjs':
    "import { report } from './program.mjs'; report().then((body) => fetch('/report', { method: 'POST', body }));",
  'page-with-fallback.mjs': "import 'snowmelt/fallback'; import './page.mjs';",
};

/** Without SNOWMELT_PACKED, it packs a release with this machine's addon alone. */
export function consumerOfRelease() {
  const folder = join(scratchFolder(), 'consumer');
  const consumer = {
    folder,
    write(files) {
      for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
    },
    run: (command, env) => shell(folder, command, env),
  };
  beforeAll(async () => {
    consumer.packed =
      process.env.SNOWMELT_PACKED ?? shell(ROOT, 'npx tsx scripts/release.ts linux-x64').trim().split('\n').at(-1);
    makeConsumer(folder, consumer.packed, { CC: 'no-such-compiler' });
    for (const [format, extension] of [
      ['esm', 'mjs'],
      ['cjs', 'cjs'],
    ]) {
      await build({
        input: join(ROOT, 'test/consumers/program.js'),
        external: /^snowmelt/,
        output: { format, file: join(folder, `program.${extension}`) },
      });
    }
    consumer.write(SCRIPTS);
  });
  return consumer;
}

export function expectReport(output, backend) {
  expect(JSON.parse(/\{.*\}/.exec(output)?.[0] ?? JSON.stringify(output))).toEqual({
    backend,
    faults: [],
    digest: digestOfLongMessages(),
  });
}
