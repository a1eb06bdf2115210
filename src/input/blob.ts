// Apart from bytes.ts, whose types must compile where there is no Blob.
import { kindOf } from './describe.js';

export function isBlob(value: unknown): value is Blob {
  return /^(Blob|File)$/.test(kindOf(value));
}
