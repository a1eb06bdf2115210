import { currentBackend } from '../engine/backends.js';
import { threads } from '../engine/threads/count.js';
import type { MixingSettings } from '../engine/threads/mixing.js';
import { SnowmeltError } from '../errors.js';
import { type Argon2Inputs, argon2id as argon2Task } from '../hashes/argon2.js';
import { scrypt as scryptTask } from '../hashes/scrypt.js';
import { asAad, type Bytes, type KeyBytes, NO_BYTES } from '../input/bytes.js';
import { asCallback } from '../input/callback.js';
import { invalid } from '../input/describe.js';
import { asKeyBytes, asTextOrBytes } from '../input/key-bytes.js';
import { asWholeNumber } from '../input/numbers.js';
import { asOptions } from '../input/options.js';
import { asSignal, Cancellation, type SignalOptions } from '../input/signal.js';
import { type Secrets, withSecrets } from '../secrets.js';
import { runTask, type Task } from '../turns.js';

export interface PasswordOptions extends SignalOptions {
  /** Called with the share of the work that is done, which rises to 1. If it throws, the call fails. */
  onProgress?: ((share: number) => void) | undefined;
}

/** Costs have no defaults. Store them beside the salt, since other costs give another key. */
export interface Argon2idOptions extends PasswordOptions {
  /** At least 8 for each lane. libsodium's `memlimit`, divided by 1,024. */
  memoryKiB: number;
  /** libsodium's `opslimit`. */
  passes: number;
  /** 1 by default, as in libsodium. The addon's threads share lanes out. */
  lanes?: number | undefined;
  /** A key that is kept apart from the stored results, also called a pepper. */
  secret?: KeyBytes | undefined;
  aad?: Bytes | undefined;
}

/** It takes 128 * N * r bytes of memory, p times over, one after the other. */
export interface ScryptOptions extends PasswordOptions {
  /** A power of two. */
  N: number;
  r: number;
  p: number;
}

const MAX_WORD = 2 ** 32 - 1;
/** Progress is told in steps of at least this, so that a slow callback does not slow the work. */
const PROGRESS_STEP = 0.01;

/** Runs the task that `begin` gives. That must be done with the user's arrays, and with `secrets`, at its first yield. */
async function derive(
  options: { signal?: unknown; onProgress?: unknown },
  begin: (settings: MixingSettings, secrets: Secrets) => Task<Uint8Array<ArrayBuffer>>,
): Promise<Uint8Array<ArrayBuffer>> {
  const [signal, onProgress] = [asSignal(options.signal), asCallback('onProgress', options.onProgress)];
  let told = 0;
  function report(share: number): void {
    if (share < Math.min(told + PROGRESS_STEP, 1) || told === 1 || cancellation.signal.aborted) return;
    told = share;
    try {
      onProgress?.(share);
    } catch (error) {
      cancellation.cancel(error);
    }
  }
  const settings = { backend: currentBackend(), threadLimit: threads(), report };
  const cancellation = new Cancellation(signal);
  return cancellation.run((either) => withSecrets((secrets) => runTask(begin(settings, secrets), either)));
}

/** RFC 9106's Argon2id. The salt has at least 8 bytes, and the key at least 4. */
export async function argon2id(
  password: Bytes | string,
  salt: KeyBytes,
  length: number,
  options: Argon2idOptions,
): Promise<Uint8Array<ArrayBuffer>> {
  const known = ['memoryKiB', 'passes', 'lanes', 'secret', 'aad', 'signal', 'onProgress'];
  const { memoryKiB, passes, lanes = 1, secret, aad, signal, onProgress } = asOptions(options, known);
  const laneCount = asWholeNumber('lanes', lanes, 1, 2 ** 24 - 1);
  const cost = {
    memoryKiB: asWholeNumber('memoryKiB', memoryKiB, 8 * laneCount, MAX_WORD),
    passes: asWholeNumber('passes', passes, 1, MAX_WORD),
    lanes: laneCount,
  };
  return derive({ signal, onProgress }, (settings, secrets) => {
    const inputs: Argon2Inputs = [
      asTextOrBytes('password', password, secrets),
      asKeyBytes('salt', salt, 8),
      secret === undefined ? NO_BYTES : asKeyBytes('secret', secret),
      asAad(aad),
    ];
    if (inputs.some((input) => input.length > MAX_WORD)) {
      throw new SnowmeltError('LIMIT_EXCEEDED', 'Each input of Argon2id must be shorter than 4 GiB.');
    }
    return argon2Task(settings, inputs, cost, asWholeNumber('length', length, 4, MAX_WORD));
  });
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
  return derive({ signal, onProgress }, (settings, secrets) => {
    const [passwordBytes, saltBytes] = [asTextOrBytes('password', password, secrets), asKeyBytes('salt', salt)];
    return scryptTask(settings, passwordBytes, saltBytes, cost, asWholeNumber('length', length, 1, MAX_WORD));
  });
}
