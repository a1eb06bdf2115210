export { type FileSource, fileSource } from './file-source.js';
export { transformFile } from './transform-file.js';
