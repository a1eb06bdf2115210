import type { Backend } from '../engine/backends.js';
import { mixBlocks } from '../engine/threads/mixing.js';
import { Secrets } from '../secrets.js';
import { Halt, type Task } from '../turns.js';
import { pbkdf2Once } from './hmac.js';
import { SHA256 } from './sha256.js';

export interface ScryptCost {
  readonly log2N: number;
  /** From 1 to 8. */
  readonly r: number;
  readonly p: number;
}

/** RFC 7914. */
export function* scrypt(
  backend: Backend,
  threadLimit: number,
  password: Uint8Array,
  salt: Uint8Array,
  { log2N, r, p }: ScryptCost,
  length: number,
): Task<Uint8Array> {
  const [secrets, halt] = [new Secrets(), new Halt()];
  try {
    const blocks = secrets.hold(pbkdf2Once(backend, SHA256, password, salt, 128 * r * p));
    yield mixBlocks(backend, threadLimit, { log2N, r, blocks }, halt);
    return pbkdf2Once(backend, SHA256, password, blocks, length);
  } finally {
    halt.stop(undefined);
    secrets.wipe();
  }
}
