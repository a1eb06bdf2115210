// Builds the API reference in build/reference. Any warning, such as an export without a comment, is a failure.
import { join } from 'node:path';
import { ENTRIES, importPathOf } from './lib/entries.js';
import { buildReference } from './lib/reference.js';
import { ROOT } from './lib/shell.js';

const folder = join(ROOT, 'build/reference');
const entries = Object.fromEntries(Object.entries(ENTRIES).map(([name, source]) => [importPathOf(name), source]));
const warnings = await buildReference(entries, folder);
for (const warning of warnings) console.error(warning);
if (warnings.length > 0) process.exitCode = 1;
else console.log(`Open ${join(folder, 'index.html')}`);
