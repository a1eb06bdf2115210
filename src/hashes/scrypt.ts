import { type Arena, openArena } from '../engine/arena.js';
import type { Backend } from '../engine/backends.js';
import type { Algorithm } from '../engine/engine.js';
import { ABSORB, SQUEEZE } from '../engine/layout.js';
import { scryptFill, scryptMix } from '../generated/scrypt.js';
import { NO_BYTES } from '../input/bytes.js';
import type { Task } from '../turns.js';
import { pbkdf2Once } from './hmac.js';
import { SHA256 } from './sha256.js';

export interface ScryptCost {
  readonly log2N: number;
  /** From 1 to 8. */
  readonly r: number;
  readonly p: number;
}

/** About a millisecond of work. */
const SLICE_BLOCKS = 1024;
const WIPE_SLICE_BYTES = 4 * 2 ** 20;

/** Replaces `block` with ROMix of it. The block is the C code's whole state, and is ours between slices. */
export function* roMix(
  { core, bytes: table }: Arena,
  block: Uint8Array,
  onFilled: (bytes: number) => void,
): Task<void> {
  const turns = Math.min(SLICE_BLOCKS, table.length / block.length);
  const sliceBytes = turns * block.length;

  function advance(algorithm: Algorithm, step: number, input: Uint8Array, output: Uint8Array): void {
    try {
      core.begin(scryptFill, block.length / 128);
      core.window(block.length).set(block);
      core.run(ABSORB, block.length);
      core.begin(algorithm, block.length / 128);
      core.setNonce(NO_BYTES, turns);
      core.runPiece(step, input, output, input.length + output.length);
      block.set(core.state().subarray(0, block.length));
    } finally {
      core.wipe();
    }
  }

  for (let at = 0; at < table.length; at += sliceBytes) {
    onFilled(at + sliceBytes);
    advance(scryptFill, SQUEEZE, NO_BYTES, table.subarray(at, at + sliceBytes));
    yield;
  }
  for (let at = 0; at < table.length; at += sliceBytes) {
    advance(scryptMix, ABSORB, table, NO_BYTES);
    yield;
  }
}

/** RFC 7914. */
export function* scrypt(
  backend: Backend,
  password: Uint8Array,
  salt: Uint8Array,
  { log2N, r, p }: ScryptCost,
  length: number,
): Task<Uint8Array> {
  const arena = openArena(backend, scryptFill.family, 128 * r * 2 ** log2N);
  const blocks = pbkdf2Once(backend, SHA256, password, salt, 128 * r * p);
  let usedBytes = 0;
  const noteUsed = (bytes: number): void => {
    usedBytes = Math.max(usedBytes, bytes);
  };
  try {
    for (let at = 0; at < blocks.length; at += 128 * r)
      yield* roMix(arena, blocks.subarray(at, at + 128 * r), noteUsed);
    while (usedBytes > WIPE_SLICE_BYTES) {
      arena.release(usedBytes - WIPE_SLICE_BYTES, usedBytes);
      usedBytes -= WIPE_SLICE_BYTES;
      yield;
    }
    return pbkdf2Once(backend, SHA256, password, blocks, length);
  } finally {
    arena.release(0, usedBytes);
    blocks.fill(0);
  }
}
