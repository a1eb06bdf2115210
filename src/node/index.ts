export type { TransformPair } from './arguments.js';
export { type NodeDuplex, toDuplex } from './duplex.js';
export { type FileSource, fileSource } from './file-source.js';
export { saveFile } from './save-file.js';
export { transformFile } from './transform-file.js';
