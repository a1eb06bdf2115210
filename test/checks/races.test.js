import { expect, test } from 'vitest';
import { buildNative } from '../../scripts/lib/native.js';
import { run } from '../../scripts/lib/shell.js';
import { llvmTool } from '../../scripts/lib/toolchain.js';

const build = () =>
  buildNative({
    output: 'build/pool-stress',
    arch: process.arch,
    compiler: [llvmTool('clang')],
    mains: ['test/native/pool_stress.c', 'native/binding/pool.c', 'native/binding/file_run.c'],
    flags: ['-g', '-fsanitize=thread', '-pthread'],
  });

test("ThreadSanitizer finds no race in the addon's threads", async () => {
  expect(await run([await build()])).toBe('60 rounds\n');
});

test('ThreadSanitizer catches a planted race', async () => {
  await expect(run([await build(), 'race'])).rejects.toThrow(/ThreadSanitizer: data race/);
});
