// Runs the library's tests on the newest Node. The addon's backends differ only in C, so one of them is enough here.
import { backendsByCpuInfo } from './lib/cpu.js';
import { runShowing } from './lib/shell.js';
import { newestNodeEnvironment } from './lib/toolchain.js';

const env = { ...newestNodeEnvironment(), SNOWMELT_TEST_BACKENDS: `${backendsByCpuInfo()[0]},wasm` };

runShowing(['node', '--version'], env);
runShowing(['node', 'node_modules/vitest/vitest.mjs', 'run', '--mode', 'library'], env);
