import { defineConfig, type Plugin } from 'vite';

/** Browsers load no module from a file: address, so the built page has one classic script. */
const opensFromDisk: Plugin = {
  name: 'opens-from-disk',
  apply: 'build',
  transformIndexHtml: {
    order: 'post',
    handler: (html) => html.replace('type="module"', 'defer').replaceAll(' crossorigin', ''),
  },
};

export default defineConfig({
  base: './',
  plugins: [opensFromDisk],
  build: {
    outDir: '../build/demo',
    emptyOutDir: true,
    cssCodeSplit: false,
    // In kB. The page has one script on purpose.
    chunkSizeWarningLimit: 700,
    // An older target would compile light-dark() away, and the theme button with it.
    cssTarget: ['chrome123', 'firefox120', 'safari17.5'],
    rolldownOptions: { output: { format: 'iife' } },
  },
});
