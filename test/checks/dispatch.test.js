import { expect, test } from 'vitest';
import { without } from '../../scripts/lib/cpu.js';
import { runnerCommand } from '../../scripts/lib/runners.js';
import { run } from '../../scripts/lib/shell.js';

// The real addon in the real Node, on emulated CPUs.
test.each([
  ['Nehalem', 'no AVX', ['portable']],
  ['SandyBridge', 'AVX but no AVX2', ['portable']],
  ['Haswell,-xsave', 'AVX2 that the system does not save', ['portable']],
  ['Haswell,-aes', 'AVX2 but no AES', ['avx2', 'portable']],
  ['Haswell,-pclmulqdq', 'AES but no carry-less multiply', ['avx2', 'portable']],
  ['Haswell', 'AVX2 but no AVX-512', ['avx2', 'portable']],
])('on %s, with %s, offers %j and runs each', async (cpu, _, native) => {
  const report = JSON.parse(
    await run(['qemu-x86_64', '-cpu', cpu, process.execPath, 'test/support/report-backends.js']),
  );
  expect(report).toEqual({ chosen: native[0], working: [...native, 'wasm'] });
});

test('on ARMv7 without NEON, refuses the neon backend and runs the portable one', async () => {
  const command = await runnerCommand('armv7', ['-cpu', 'cortex-a7,neon=off']);
  const replay = (backend) => run(['sh', '-c', '"$@" </dev/null', 'sh', ...command, 'secret', backend]);
  await expect(replay('neon')).rejects.toThrow(/cannot run the backend/);
  expect(JSON.parse(await replay('portable')).features).toBe(0);
});

test.each([
  ['EPYC', true],
  ['EPYC-Rome', false],
  ['Haswell', false],
])('whether %s is taken to split 256-bit vectors, and so gets the scalar X25519, is %s', async (cpu, splits) => {
  const command = ['qemu-x86_64', '-cpu', cpu, ...(await runnerCommand('host')), 'secret', 'avx2'];
  const { features } = JSON.parse(await run(['sh', '-c', '"$@" </dev/null', 'sh', ...command]));
  expect((features & ~without('splitsVectors')) !== 0).toBe(splits);
});
