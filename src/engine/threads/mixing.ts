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

/** The backend and thread limit from the time when a password hash was requested, and its progress callback. */
export interface MixingSettings extends Pick<Watch, 'report'> {
  readonly backend: Backend;
  readonly threadLimit: number;
}

/** 2 GiB plus a table's head. The limit exists because a request's lengths have 32 bits. */
const MAX_TABLE_BYTES = 2 ** 31 + 2 ** 20;

/**
 * Refuses a hash that cannot fit in memory. A system may overcommit memory, and kill the process when that memory is
 * used.
 */
export function checkRoomFor(plan: TablePlan, partsBytes: number): void {
  const tableBytes = tableBytesFor(plan);
  const total = tableBytes + partsBytes;
  if (Math.max(tableBytes, partsBytes) > MAX_TABLE_BYTES) throw noRoomFor(total, 'but the limit is 2048 MiB');
  if (total > memoryLimit()) throw noRoomFor(total, 'which is more than this machine or container has');
}

/** The total size of the tables of all running hashes, on any thread. */
let bytesPromised = 0;

/**
 * A table occupies memory only as it is filled. So the running tables are counted at full size, in addition to the
 * memory in use.
 */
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

  /** Runs `work` once fewer than `limit` others are running and its table of `bytes` fits, first come, first served. */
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

/** Queues the hash, and runs it on a background thread if it can. After a cancellation, it cleans up by itself. */
async function mixWhenAdmitted(
  { backend, threadLimit }: MixingSettings,
  family: Family,
  mixing: Mixing,
  watch: Watch,
): Promise<void> {
  // Continues on a fresh stack, since a stack overflow part way through would block the queue forever.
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
    // A worker's last message is its result and not a progress report, so completion is reported here.
    settings.report?.(1);
    yield;
  } finally {
    controller.abort(null);
  }
}
