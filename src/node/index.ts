export { transformFile } from './transform-file.js';
