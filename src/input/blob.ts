// Apart from bytes.ts, whose types must compile where there is no Blob.
import { SnowmeltError } from '../errors.js';
import { kindOf } from './describe.js';

/** Also goes by shape, since happy-dom's Blob is of no built-in kind. */
export function isBlob(value: unknown): value is Blob {
  return ['Blob', 'File'].includes(kindOf(value)) || ['slice', 'arrayBuffer'].every((name) => name in Object(value));
}

/** What this needs of a FileReader, which Node's types lack. */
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
