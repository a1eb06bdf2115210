import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { goAgeEnvironment } from '../../scripts/lib/toolchain.js';

/** What Go's `age` makes of a file. The identity is written to `folder`. */
export function openedByGo(file, identity, folder) {
  const key = join(folder, 'key-for-go');
  writeFileSync(key, identity);
  return execFileSync('age', ['-d', '-i', key], { input: file, env: goAgeEnvironment(), maxBuffer: 2 ** 28 });
}
