import { scrypt as scryptTask } from '../hashes/scrypt.js';
import type { Bytes, KeyBytes } from '../input/bytes.js';
import { invalid } from '../input/describe.js';
import { asKeyBytes, asTextOrBytes } from '../input/key-bytes.js';
import { asWholeNumber } from '../input/numbers.js';
import { asOptions } from '../input/options.js';
import { MAX_WORD, type PasswordOptions, runPasswordTask } from './passwords.js';

/** It takes 128 * N * r bytes of memory, p times over, one after the other. */
export interface ScryptOptions extends PasswordOptions {
  /** A power of two. */
  N: number;
  r: number;
  p: number;
}

function log2Of(name: string, value: unknown): number {
  const log2 = Math.round(Math.log2(asWholeNumber(name, value, 2, Number.MAX_SAFE_INTEGER)));
  if (2 ** log2 === value) return log2;
  throw invalid(name, 'a power of two, such as 2 ** 17', `${value}`);
}

/** RFC 7914's scrypt. */
export async function scrypt(
  password: Bytes | string,
  salt: KeyBytes,
  length: number,
  options: ScryptOptions,
): Promise<Uint8Array<ArrayBuffer>> {
  const { N, r, p, signal, onProgress } = asOptions(options, ['N', 'r', 'p', 'signal', 'onProgress']);
  const cost = {
    log2N: log2Of('N', N),
    r: asWholeNumber('r', r, 1, 2 ** 30 - 1),
    p: asWholeNumber('p', p, 1, 2 ** 30 - 1),
  };
  return runPasswordTask({ signal, onProgress }, (settings, secrets) => {
    const [passwordBytes, saltBytes] = [asTextOrBytes('password', password, secrets), asKeyBytes('salt', salt)];
    return scryptTask(settings, passwordBytes, saltBytes, cost, asWholeNumber('length', length, 1, MAX_WORD));
  });
}
