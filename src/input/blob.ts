// This is separate from bytes.ts, whose types must compile in projects that have no Blob type.
import { SnowmeltError } from '../errors.js';
import { kindOf } from './describe.js';

/** Also accepts any object with a Blob's methods, because happy-dom's Blob has no built-in type tag. */
export function isBlob(value: unknown): value is Blob {
  return ['Blob', 'File'].includes(kindOf(value)) || ['slice', 'arrayBuffer'].every((name) => name in Object(value));
}

/** The part of FileReader that this file uses. Node's types do not declare FileReader. */
interface BlobReader {
  readonly result: unknown;
  readonly error: unknown;
  addEventListener(type: 'loadend', listener: () => void): void;
  readAsArrayBuffer(blob: Blob): void;
}

/** The blobs of jsdom and React Native can be read only through a FileReader. */
export async function bytesOfBlob(blob: Blob): Promise<Uint8Array> {
  if (typeof blob.arrayBuffer === 'function') return new Uint8Array(await blob.arrayBuffer());
  const { FileReader } = globalThis as { FileReader?: new () => BlobReader };
  if (FileReader === undefined) {
    throw new SnowmeltError('UNSUPPORTED', 'This Blob has no arrayBuffer(), and there is no FileReader. Pass bytes.');
  }
  const reader = new FileReader();
  await new Promise<void>((resolve) => {
    reader.addEventListener('loadend', resolve);
    reader.readAsArrayBuffer(blob);
  });
  if (reader.error) throw reader.error;
  return new Uint8Array(reader.result as ArrayBuffer);
}
