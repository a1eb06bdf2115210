// Runs the library's tests on the newest Node. The addon's backends differ only in C, so one of them is enough here.
import { delimiter, join } from 'node:path';
import { backendsByCpuInfo } from './lib/cpu.js';
import { runShowing } from './lib/shell.js';
import { TOOLS } from './lib/toolchain.js';

const folder = join(TOOLS, 'node-newest', 'bin');
const node = join(folder, 'node');
const env = {
  ...process.env,
  PATH: `${folder}${delimiter}${process.env.PATH}`,
  SNOWMELT_TEST_BACKENDS: `${backendsByCpuInfo()[0]},wasm`,
};

runShowing([node, '--version']);
runShowing([node, 'node_modules/vitest/vitest.mjs', 'run', '--mode', 'library'], env);
