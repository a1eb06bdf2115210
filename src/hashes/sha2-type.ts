// Apart from sha2-spec.ts, whose types need Web Streams.
import type { Bytes } from '../input/bytes.js';
import type { HashState } from './state.js';

declare const brand: unique symbol;

export interface Sha2 {
  readonly [brand]: 'Sha2';
  hash(data: Bytes): Uint8Array<ArrayBuffer>;
  create(): HashState;
}
