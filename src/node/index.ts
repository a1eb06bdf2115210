/**
 * Files and pipelines in Node: encrypt from file to file, save a stream atomically, read a file at any offset, and use
 * snowmelt's streams in `pipeline`.
 *
 * @module
 */

export type { TransformPair } from './arguments.js';
export { type NodeDuplex, toDuplex } from './duplex.js';
export { type FileSource, fileSource } from './file-source.js';
export { saveFile } from './save-file.js';
export { transformFile } from './transform-file.js';
