// Has an app's bundler put the wasm modules together, ahead of our JavaScript. gzip looks back only 32 kB, so modules
// that lie among the JavaScript keep it from finding what either repeats.
import type { CodeSplittingOptions, OutputChunk, Plugin } from 'rolldown';
import { FAMILIES, RELAXED_FAMILIES } from './exports.js';

/** A chunk for each family, and one for the decoder that they import. A relaxed family imports the engine, so it stays. */
export const WASM_CHUNKS: CodeSplittingOptions = {
  groups: [
    { name: 'wasm-text', test: /wasm-text\.ts$/ },
    ...FAMILIES.filter((family) => !RELAXED_FAMILIES.includes(family)).map((family) => ({
      name: `${family}-wasm`,
      test: new RegExp(`generated.${family}\\.ts$`),
    })),
  ],
};

/** An import of no names sets the order, and still lets a bundler drop a family that the app does not use. */
export const wasmFirst: Plugin = {
  name: 'wasm-first',
  generateBundle(_, bundle) {
    for (const entry of Object.values(bundle)) {
      if (entry.type !== 'chunk' || !entry.isEntry) continue;
      const reached = new Set(entry.imports);
      for (const file of reached) for (const next of (bundle[file] as OutputChunk).imports) reached.add(next);
      const families = [...reached].filter((file) => file.endsWith('-wasm.js'));
      entry.code = families.map((file) => `import {} from "./${file}";\n`).join('') + entry.code;
    }
  },
};
