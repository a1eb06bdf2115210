// Hashes eight messages at a time. native/core/sponge_batch.c explains the layout.
import type { Backend } from '../engine/backends.js';
import { copyInto } from '../engine/copy.js';
import type { Core } from '../engine/core.js';
import { ENCRYPT, WINDOW_BYTES } from '../engine/layout.js';
import { spongeBatch } from '../generated/sha3.js';
import { allocate } from '../input/output.js';
import { hashOnce, type Shape } from './sponge.js';

const SLOTS = 8;
const SLOT_BYTES = 2048;
const STATE_BYTES = 200;
const FIRST_PIECES = 0;
const LATER_PIECES = 1;
const MORE_OUTPUT = 2;

interface Task {
  readonly message: Uint8Array;
  readonly output: Uint8Array<ArrayBuffer>;
}

class Batch {
  readonly #core: Core;
  readonly #window: Uint8Array;
  readonly #rate: number;
  readonly #room: number;
  readonly #plan = new Uint16Array(SLOTS + 2);
  readonly #planBytes = new Uint8Array(this.#plan.buffer);

  constructor(core: Core, shape: Shape) {
    this.#core = core;
    this.#window = core.window(WINDOW_BYTES);
    this.#rate = shape & 255;
    this.#room = SLOT_BYTES - STATE_BYTES - ((SLOT_BYTES - STATE_BYTES) % this.#rate);
  }

  /** The longest message comes first. */
  absorb(tasks: readonly Task[]): void {
    for (let at = 0; at <= tasks[0].message.length; at += this.#room) {
      let slot = 0;
      for (; slot < tasks.length && at <= tasks[slot].message.length; slot++) {
        const { message } = tasks[slot];
        const piece = message.length < this.#room ? message : message.subarray(at, at + this.#room);
        copyInto(this.#window, piece, slot * SLOT_BYTES + STATE_BYTES);
        this.#plan[slot] = piece.length;
      }
      this.#run(at === 0 ? FIRST_PIECES : LATER_PIECES, slot);
    }
  }

  squeeze(tasks: readonly Task[], length: number): void {
    this.#read(tasks, 0, 0, Math.min(length, this.#rate));
    for (let at = this.#rate; at < length; at += this.#room) {
      this.#plan[0] = Math.min(length - at, this.#room);
      this.#run(MORE_OUTPUT, tasks.length);
      this.#read(tasks, STATE_BYTES, at, this.#plan[0]);
    }
  }

  #read(tasks: readonly Task[], from: number, to: number, length: number): void {
    for (let slot = 0, at = from; slot < tasks.length; slot++, at += SLOT_BYTES) {
      copyInto(tasks[slot].output, this.#window.subarray(at, at + length), to);
    }
  }

  #run(phase: number, slotsInUse: number): void {
    this.#plan[SLOTS] = slotsInUse;
    this.#plan[SLOTS + 1] = phase;
    this.#core.setNonce(this.#planBytes);
    this.#core.run(ENCRYPT, WINDOW_BYTES);
  }
}

export function hashBatch(
  backend: Backend,
  shape: Shape,
  messages: readonly Uint8Array[],
  length: number,
): Uint8Array<ArrayBuffer>[] {
  if (messages.length === 1) return [hashOnce(backend, shape, messages[0], length)];
  const tasks = messages.map((message): Task => ({ message, output: allocate(length) }));
  const outputs = tasks.map(({ output }) => output);
  // Messages of like length share a batch, so that few lanes idle.
  tasks.sort((a, b) => b.message.length - a.message.length);

  const core = backend.coreFor(spongeBatch.family);
  try {
    core.begin(spongeBatch, shape);
    const batch = new Batch(core, shape);
    for (let first = 0; first < tasks.length; first += SLOTS) {
      const group = tasks.slice(first, first + SLOTS);
      batch.absorb(group);
      batch.squeeze(group, length);
    }
  } finally {
    core.wipe();
  }
  return outputs;
}
