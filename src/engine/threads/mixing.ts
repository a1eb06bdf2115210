// A password hash takes much memory, so it is queued until a thread and enough memory are free.
import { HAS_WEB_WORKERS, memoryInUse, memoryLimit } from '#platform';
import { throwIfAborted } from '../../input/signal.js';
import type { Task } from '../../turns.js';
import { noRoomFor } from '../arena.js';
import type { Backend } from '../backends.js';
import type { Family } from '../engine.js';
import { type Mixing, mix, type TablePlan, tableBytesFor, type Watch } from '../operations/mix.js';
import { helpersIn } from './native.js';
import { tuning } from './tuning.js';
import { mixInWorker } from './web-workers.js';

/** Where a password hash may run, as things stood when it was asked for, and whom it tells of its progress. */
export interface MixingSettings extends Pick<Watch, 'report'> {
  readonly backend: Backend;
  readonly threadLimit: number;
}

/** 2 GiB and a head. A request's lengths have 32 bits. */
const MAX_TABLE_BYTES = 2 ** 31 + 2 ** 20;

/** A system may grant memory that it does not have, and end the process once that is used. */
export function checkRoomFor(plan: TablePlan, partsBytes: number): void {
  const tableBytes = tableBytesFor(plan);
  const total = tableBytes + partsBytes;
  if (Math.max(tableBytes, partsBytes) > MAX_TABLE_BYTES) throw noRoomFor(total, 'but the limit is 2048 MiB');
  if (total > memoryLimit()) throw noRoomFor(total, 'which is more than this machine or container has');
}

/** The tables of the hashes that are running, on any thread. */
let bytesPromised = 0;

/** A table takes its memory only as it is filled, so those that are running count in full, on top of what is in use. */
const hasRoomFor = (bytes: number): boolean =>
  bytesPromised === 0 || memoryInUse() + bytesPromised + bytes <= memoryLimit();

interface Waiting {
  readonly limit: number;
  readonly bytes: number;
  begin(): void;
  next?: Waiting;
}

class Queue {
  #running = 0;
  /** A linked list, since taking from the front of a long array costs its whole length. */
  #first: Waiting | undefined;
  #last: Waiting | undefined;

  /** Runs `work` once fewer than `limit` others run and its table of `bytes` fits, in the order of asking. */
  async run<Result>(limit: number, bytes: number, work: () => Promise<Result>): Promise<Result> {
    await new Promise<void>((begin) => {
      const before = this.#first && this.#last;
      const waiting = { limit, bytes, begin };
      this.#last = waiting;
      if (before) before.next = waiting;
      else {
        this.#first = waiting;
        this.#admit();
      }
    });
    try {
      return await work();
    } finally {
      this.#running--;
      bytesPromised -= bytes;
      // The other queue goes first, so that a stream of hashes in this one cannot keep the memory from it.
      (this === forThreads ? forCallingThread : forThreads).#admit();
      this.#admit();
    }
  }

  #admit(): void {
    for (let next = this.#first; next; next = this.#first) {
      if (this.#running >= next.limit || !hasRoomFor(next.bytes)) return;
      this.#running++;
      bytesPromised += next.bytes;
      this.#first = next.next;
      next.begin();
    }
  }
}

const forThreads = /* @__PURE__ */ new Queue();
const forCallingThread = /* @__PURE__ */ new Queue();

/** On threads where there are any. Once cancelled, it cleans up by itself. */
async function mixWhenAdmitted(
  { backend, threadLimit }: MixingSettings,
  family: Family,
  mixing: Mixing,
  watch: Watch,
): Promise<void> {
  // Goes on with a fresh stack, since an overflow half way would block the queue forever.
  await undefined;
  const door = backend.doorTo(family);
  const { addon, module } = door.engine;

  async function elsewhere(): Promise<boolean> {
    throwIfAborted(watch.signal);
    if (addon) return mix(door, mixing, watch, helpersIn(addon, threadLimit)).then(() => true);
    if (!HAS_WEB_WORKERS || module === undefined) return false;
    return mixInWorker({ family: family.index, module }, mixing, watch, threadLimit);
  }
  const sweeps = (mixing.passes * mixing.parts.length) / mixing.partBytes;
  const bytes = tableBytesFor(mixing);
  const isLong = sweeps * bytes >= tuning.minSentMixingBytes;
  if (threadLimit > 0 && isLong && (await forThreads.run(threadLimit, bytes, elsewhere))) return;
  await forCallingThread.run(1, bytes, () => {
    throwIfAborted(watch.signal);
    return mix(door, mixing, watch);
  });
}

/** Replaces each of the parts with its result. If the task is cancelled, so is the work. */
export function* mixParts(settings: MixingSettings, family: Family, mixing: Mixing): Task<void> {
  const controller = new AbortController();
  try {
    yield mixWhenAdmitted(settings, family, mixing, { signal: controller.signal, report: settings.report });
    // A worker's last word is its result.
    settings.report?.(1);
    yield;
  } finally {
    controller.abort(null);
  }
}
