// scrypt (RFC 7914).
import type { Backend } from '../engine/backends.js';
import { hmacOf, RunningHash } from '../engine/operations/digest.js';
import { scryptVariant, type TablePlan } from '../engine/operations/mix.js';
import { checkRoomFor, type MixingSettings, mixParts } from '../engine/threads/mixing.js';
import { scrypt as algorithm } from '../generated/scrypt.js';
import { allocate } from '../input/output.js';
import { Secrets } from '../secrets.js';
import type { Task } from '../turns.js';
import { SHA256 } from './sha256.js';

export interface ScryptCost {
  readonly log2N: number;
  readonly r: number;
  readonly p: number;
  /** Keeps every second block of the table, and does one and a half times the work. The result is the same. N must be 4 or more. */
  readonly isHalved?: boolean;
}

const BYTES_BETWEEN_PAUSES = 8192;

export function scryptPlan({ log2N, r, isHalved }: Omit<ScryptCost, 'p'>): TablePlan {
  const [blockBytes, blockCount, sliceTurns] = [128 * r, 2 ** (isHalved ? log2N - 1 : log2N), Math.ceil(2048 / r)];
  return {
    id: algorithm.id,
    variant: scryptVariant(r, isHalved),
    headBytes: 2 * blockBytes,
    blockBytes,
    blockCount,
    passes: 2,
    rows: 1,
    segmentTurns: blockCount,
    sliceTurns,
    sentTurns: 32 * sliceTurns,
    partBytes: blockBytes,
  };
}

/** PBKDF2 with one iteration. */
export function* pbkdf2Once(backend: Backend, password: Uint8Array, salt: Uint8Array, output: Uint8Array): Task<void> {
  const mac = new RunningHash(backend, hmacOf(SHA256, password));
  const counter = new Uint8Array(4);
  const counterView = new DataView(counter.buffer);
  try {
    for (let at = 0; at < salt.length; at += BYTES_BETWEEN_PAUSES) {
      if (at > 0) yield;
      mac.absorb(salt.subarray(at, at + BYTES_BETWEEN_PAUSES));
    }
    for (let at = 0; at < output.length; at += 32) {
      if (at > 0 && at % BYTES_BETWEEN_PAUSES === 0) yield;
      counterView.setUint32(0, at / 32 + 1);
      mac.digestWith(counter, output.subarray(at, at + 32));
    }
  } finally {
    mac.destroy();
  }
}

/** Copies the password and the salt before its first yield, so the caller may then change or wipe them. */
export function* scrypt(
  settings: MixingSettings,
  password: Uint8Array,
  salt: Uint8Array,
  cost: ScryptCost,
  length: number,
): Task<Uint8Array<ArrayBuffer>> {
  const [plan, secrets] = [scryptPlan(cost), new Secrets()];
  checkRoomFor(plan, plan.partBytes * cost.p);
  const key = allocate(length);
  try {
    const [ownPassword, parts] = [secrets.copy(password), secrets.hold(allocate(plan.partBytes * cost.p))];
    yield* pbkdf2Once(settings.backend, ownPassword, secrets.copy(salt), parts);
    yield* mixParts(settings, algorithm.family, { ...plan, parts });
    const draft = secrets.hold(allocate(length));
    yield* pbkdf2Once(settings.backend, ownPassword, parts, draft);
    key.set(draft);
    return key;
  } finally {
    secrets.wipe();
  }
}
