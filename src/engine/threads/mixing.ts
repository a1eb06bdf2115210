// A password hash takes much memory, so it is queued until a thread and enough memory are free.
import { HAS_WEB_WORKERS, memoryInUse, memoryLimit } from '#platform';
import { Halt, type Task } from '../../turns.js';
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

class Queue {
  #running = 0;
  readonly #waiting: { readonly limit: number; readonly bytes: number; begin(): void }[] = [];

  /** Runs `work` once fewer than `limit` others run and its table of `bytes` fits, in the order of asking. */
  async run<Result>(limit: number, bytes: number, work: () => Promise<Result>): Promise<Result> {
    await new Promise<void>((begin) => {
      if (this.#waiting.push({ limit, bytes, begin }) === 1) this.#admit();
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
    for (let [next] = this.#waiting; next; [next] = this.#waiting) {
      if (this.#running >= next.limit || !hasRoomFor(next.bytes)) return;
      this.#running++;
      bytesPromised += next.bytes;
      this.#waiting.shift();
      next.begin();
    }
  }
}

const forThreads = /* @__PURE__ */ new Queue();
const forCallingThread = /* @__PURE__ */ new Queue();

/** On threads where there are any. After a halt it cleans up by itself. */
async function mixInLine(
  { backend, threadLimit }: MixingSettings,
  family: Family,
  mixing: Mixing,
  watch: Watch,
): Promise<void> {
  // Goes on with a fresh stack, since an overflow half way would lose a place in line for good.
  await undefined;
  const door = backend.doorTo(family);
  const { addon, module } = door.engine;

  async function elsewhere(): Promise<boolean> {
    watch.halt.check();
    if (addon) return mix(door, mixing, watch, helpersIn(addon, threadLimit)).then(() => true);
    if (!HAS_WEB_WORKERS || module === undefined) return false;
    return mixInWorker({ family: family.index, module }, mixing, watch, threadLimit);
  }
  const sweeps = (mixing.passes * mixing.parts.length) / mixing.partBytes;
  const bytes = tableBytesFor(mixing);
  const isLong = sweeps * bytes >= tuning.minSentMixingBytes;
  if (threadLimit > 0 && isLong && (await forThreads.run(threadLimit, bytes, elsewhere))) return;
  await forCallingThread.run(1, bytes, () => {
    watch.halt.check();
    return mix(door, mixing, watch);
  });
}

/** Replaces each of the parts with its result. If the task is given up, so is the work. */
export function* mixParts(settings: MixingSettings, family: Family, mixing: Mixing): Task<void> {
  const halt = new Halt();
  try {
    yield mixInLine(settings, family, mixing, { halt, report: settings.report });
    // A worker's last word is its result.
    settings.report?.(1);
    yield;
  } finally {
    halt.stop(undefined);
  }
}
