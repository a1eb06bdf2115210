// Builds the program through which the tests ask C libraries for expected values, and prints its path.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, run } from './lib/shell.js';
import { LIBSODIUM_FLAGS } from './lib/toolchain.js';

const output = join(ROOT, 'build/oracle');
mkdirSync(join(ROOT, 'build'), { recursive: true });
await run([
  'c++',
  '-O1',
  '-Wall',
  '-Wextra',
  '-Werror',
  'test/native/oracle.cpp',
  '-lcryptopp',
  ...LIBSODIUM_FLAGS,
  '-lIPSec_MB',
  '-o',
  output,
]);
console.log(output);
