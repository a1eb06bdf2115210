// Builds the Arm runners ahead of the tests that would wait for them: on a new machine, zig first compiles
// a C library for each, which takes a minute or two.
import { runnerCommand } from './lib/runners.js';

for (const name of ['armv7', 'arm64'] as const) await runnerCommand(name);
