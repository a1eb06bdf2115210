import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { ROOT } from './shell.js';

/** What a browser application that holds this one statement would ship, minified by esbuild. */
export async function browserBundle(statement: string): Promise<{ code: string; gzipBytes: number }> {
  const { outputFiles } = await build({
    stdin: { contents: statement, resolveDir: ROOT },
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
    // The package's own build, as a user gets it, and not the source that tsconfig.json's paths lead to.
    tsconfigRaw: {},
  });
  const [{ text }] = outputFiles;
  return { code: text, gzipBytes: gzipSync(text, { level: 9 }).length };
}
