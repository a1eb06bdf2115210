import { gzipSync } from 'node:zlib';
import { build } from 'rolldown';
import { ROOT } from './shell.js';

/** What a browser application that holds this one statement would ship, minified. */
export async function browserBundle(statement: string): Promise<{ code: string; gzipBytes: number }> {
  const entry = `${ROOT}application.js`;
  const { output } = await build({
    cwd: ROOT,
    input: entry,
    platform: 'browser',
    plugins: [
      { name: 'entry', resolveId: (id) => (id === entry ? id : null), load: (id) => (id === entry ? statement : null) },
    ],
    write: false,
    output: { minify: true, comments: false },
  });
  return { code: output[0].code, gzipBytes: gzipSync(output[0].code, { level: 9 }).length };
}
