// Formats the C and C++ files. With --check, fails if one would change.
import { filesIn, runShowing } from './lib/shell.js';
import { llvmTool } from './lib/toolchain.js';

const files = ['native', 'test/native', 'bench/native'].flatMap((folder) => filesIn(folder, /\.(c|h|cpp)$/));
runShowing([
  llvmTool('clang-format'),
  ...(process.argv.includes('--check') ? ['--dry-run', '--Werror'] : ['-i']),
  ...files,
]);
