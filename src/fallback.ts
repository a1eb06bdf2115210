// Importing this adds the `js` backend: the portable C, compiled to JavaScript, for where wasm cannot run.
import { provideJs } from './engine/backends.js';
import { instantiateJs } from './generated/fallback.js';

provideJs(instantiateJs);
