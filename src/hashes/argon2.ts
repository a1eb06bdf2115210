// Argon2 (RFC 9106), and its earlier version 16. Its passes over memory are in native/core/argon2.c.
import type { Backend } from '../engine/backends.js';
import { digestInto, digestOf } from '../engine/operations/digest.js';
import type { TablePlan } from '../engine/operations/mix.js';
import { checkRoomFor, type MixingSettings, mixParts } from '../engine/threads/mixing.js';
import { argon2 as algorithm } from '../generated/argon2.js';
import { allocate } from '../input/output.js';
import { Secrets } from '../secrets.js';
import type { Task } from '../turns.js';
import { blake2bHash, MAX_BLAKE2B_BYTES } from './blake2b.js';

export interface Argon2Cost {
  /** At least 8 for each lane. */
  readonly memoryKiB: number;
  readonly passes: number;
  readonly lanes: number;
}

/** The index of each name is its type number in RFC 9106. */
export const ARGON2_TYPES = ['argon2d', 'argon2i', 'argon2id'] as const;

export interface Argon2Parameters extends Argon2Cost {
  readonly type: (typeof ARGON2_TYPES)[number];
  readonly version: 16 | 19;
}

/** Each input must be shorter than 4 GiB. */
export type Argon2Inputs = readonly [password: Uint8Array, salt: Uint8Array, secret: Uint8Array, aad: Uint8Array];

const BLOCK_BYTES = 1024;
const SLICES = 4;

function littleEndian(...words: number[]): Uint8Array {
  const bytes = new Uint8Array(4 * words.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = words[i >> 2] >>> (8 * (i % 4));
  return bytes;
}

function planFor({ type, version, memoryKiB, passes, lanes }: Argon2Parameters): TablePlan {
  const [segmentTurns, headBytes] = [Math.floor(memoryKiB / (SLICES * lanes)), 2 * BLOCK_BYTES * lanes];
  return {
    id: algorithm.id,
    variant: lanes | (ARGON2_TYPES.indexOf(type) << 24) | (Number(version === 16) << 26),
    headBytes,
    blockBytes: BLOCK_BYTES,
    blockCount: SLICES * lanes * segmentTurns,
    passes,
    rows: lanes,
    segmentTurns,
    sliceTurns: 128,
    sentTurns: 32768,
    partBytes: headBytes,
  };
}

/**
 * RFC 9106's variable-length hash H'. It chains digests, and outputs the first half of each one and all of the last
 * one.
 */
function* longHash(backend: Backend, message: readonly Uint8Array[], output: Uint8Array, link: Uint8Array): Task<void> {
  const whole = blake2bHash(MAX_BLAKE2B_BYTES);
  let parts = [littleEndian(output.length), ...message];
  let at = 0;
  for (; output.length - at > MAX_BLAKE2B_BYTES; at += 32) {
    output.set(digestInto(backend, whole, parts, link), at);
    parts = [link];
    if (at % BLOCK_BYTES === 0) yield;
  }
  digestInto(backend, blake2bHash(output.length - at), parts, output.subarray(at));
}

/** Reads all of its inputs before its first yield, so the caller may then change or wipe them. */
export function* argon2(
  settings: MixingSettings,
  inputs: Argon2Inputs,
  parameters: Argon2Parameters,
  length: number,
): Task<Uint8Array<ArrayBuffer>> {
  const { type, version, memoryKiB, passes, lanes } = parameters;
  const [{ backend }, plan, secrets] = [settings, planFor(parameters), new Secrets()];
  checkRoomFor(plan, plan.partBytes);
  const key = allocate(length);
  try {
    const seed = secrets.hold(
      digestOf(backend, blake2bHash(MAX_BLAKE2B_BYTES), [
        littleEndian(lanes, length, memoryKiB, passes, version, ARGON2_TYPES.indexOf(type)),
        // An input in shared memory may grow, so each length is read once.
        ...inputs
          .map((input) => input.subarray(0, input.length))
          .flatMap((input) => [littleEndian(input.length), input]),
      ]),
    );
    const [parts, link] = [plan.partBytes, MAX_BLAKE2B_BYTES].map((size) => secrets.hold(allocate(size)));
    const block = (i: number): Uint8Array => parts.subarray(i * BLOCK_BYTES, (i + 1) * BLOCK_BYTES);
    for (let i = 0; i < 2 * lanes; i++) yield* longHash(backend, [seed, littleEndian(i % 2, i >> 1)], block(i), link);

    yield* mixParts(settings, algorithm.family, { ...plan, parts });

    for (let at = 2 * BLOCK_BYTES; at < parts.length; at += 2 * BLOCK_BYTES) {
      for (let i = 0; i < BLOCK_BYTES; i++) parts[i] ^= parts[at + i];
      yield;
    }
    const draft = secrets.hold(allocate(length));
    yield* longHash(backend, [block(0)], draft, link);
    key.set(draft);
    return key;
  } finally {
    secrets.wipe();
  }
}
