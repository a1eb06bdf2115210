// Hashes eight messages at a time. native/core/sponge_batch.c explains the slots.
import {
  BATCH_SLOT_BYTES,
  BATCH_SLOTS,
  CONTINUES,
  KECCAK_STATE_BYTES,
  PIECE_LENGTHS,
  SLOTS_IN_USE,
  SQUEEZE_LENGTH,
  STEP_PERFORM,
} from '../../generated/layout.js';
import { batchAbsorb, batchSqueeze } from '../../generated/sha3.js';
import { allocate } from '../../input/output.js';
import type { Backend } from '../backends.js';
import { copyInto } from '../copy.js';
import type { Algorithm } from '../engine.js';
import type { Workspace } from '../workspace.js';
import { hashOnce, type Shape } from './sponge.js';

interface Entry {
  readonly message: Uint8Array;
  /** Read once, since a message in shared memory may grow. */
  readonly length: number;
  readonly output: Uint8Array<ArrayBuffer>;
}

class Batch {
  readonly #workspace: Workspace;
  readonly #window: Uint8Array;
  readonly #rate: number;
  /** The most whole blocks that fit a slot. */
  readonly #room: number;

  constructor(workspace: Workspace, shape: Shape) {
    const free = BATCH_SLOT_BYTES - KECCAK_STATE_BYTES;
    this.#workspace = workspace;
    this.#window = workspace.window(BATCH_SLOTS * BATCH_SLOT_BYTES);
    this.#rate = shape & 255;
    this.#room = free - (free % this.#rate);
  }

  /** The longest message comes first. */
  absorb(entries: readonly Entry[]): void {
    for (let at = 0; at <= entries[0].length; at += this.#room) {
      let slot = 0;
      for (; slot < entries.length && at <= entries[slot].length; slot++) {
        const { message, length } = entries[slot];
        const end = Math.min(length, at + this.#room);
        const piece = end - at === message.length ? message : message.subarray(at, end);
        copyInto(this.#window, piece, slot * BATCH_SLOT_BYTES + KECCAK_STATE_BYTES);
        this.#workspace.set(PIECE_LENGTHS + slot, end - at);
      }
      this.#workspace.set(CONTINUES, Number(at > 0));
      this.#run(batchAbsorb, slot);
    }
  }

  squeeze(entries: readonly Entry[], length: number): void {
    this.#read(entries, 0, 0, Math.min(length, this.#rate));
    for (let at = this.#rate; at < length; at += this.#room) {
      const pieceLength = Math.min(length - at, this.#room);
      this.#workspace.set(SQUEEZE_LENGTH, pieceLength);
      this.#run(batchSqueeze, entries.length);
      this.#read(entries, KECCAK_STATE_BYTES, at, pieceLength);
    }
  }

  #read(entries: readonly Entry[], from: number, to: number, length: number): void {
    for (let slot = 0, at = from; slot < entries.length; slot++, at += BATCH_SLOT_BYTES) {
      copyInto(entries[slot].output, this.#window.subarray(at, at + length), to);
    }
  }

  #run(algorithm: Algorithm, slotsInUse: number): void {
    this.#workspace.switchTo(algorithm);
    this.#workspace.set(SLOTS_IN_USE, slotsInUse);
    this.#workspace.run(STEP_PERFORM, this.#window.length, this.#window.length);
  }
}

export function hashBatch(
  backend: Backend,
  shape: Shape,
  messages: readonly Uint8Array[],
  length: number,
): Uint8Array<ArrayBuffer>[] {
  if (messages.length === 1) return [hashOnce(backend, shape, messages[0], length)];
  const entries = messages.map((message): Entry => ({ message, length: message.length, output: allocate(length) }));
  const outputs = entries.map(({ output }) => output);
  // Messages of like length share a batch, so that few slots idle.
  entries.sort((a, b) => b.length - a.length);

  backend.doorTo(batchAbsorb.family).call(batchAbsorb, shape, (workspace) => {
    const batch = new Batch(workspace, shape);
    for (let first = 0; first < entries.length; first += BATCH_SLOTS) {
      const group = entries.slice(first, first + BATCH_SLOTS);
      batch.absorb(group);
      batch.squeeze(group, length);
    }
  });
  // One that grew while it was copied has spilled into the next slot.
  if (entries.every(({ message, length }) => message.length === length)) return outputs;
  const pinned = messages.map((message) => message.subarray(0, message.length));
  return hashBatch(backend, shape, pinned, length);
}
