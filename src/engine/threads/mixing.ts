// Passphrase work takes much memory, so it waits in line, one derivation for each thread.
import { HAS_WEB_WORKERS } from '#platform';
import { scryptFill, scryptMix } from '../../generated/scrypt.js';
import type { Halt } from '../../turns.js';
import { noRoomFor } from '../arena.js';
import type { Backend } from '../backends.js';
import { type Mixing, roMix, tableBytesFor } from '../operations/ro-mix.js';
import { sliceSender } from './native.js';
import { tuning } from './tuning.js';
import { mixInWorker } from './web-workers.js';

/** A request's lengths have 32 bits. */
const MAX_TABLE_BYTES = 2 ** 31;

class Line {
  #running = 0;
  readonly #waiting: { readonly limit: number; begin(): void }[] = [];

  /** Runs `work` once fewer than `limit` others run, in the order of asking. */
  async run<Result>(limit: number, work: () => Promise<Result>): Promise<Result> {
    await new Promise<void>((begin) => {
      this.#waiting.push({ limit, begin });
      this.#admit();
    });
    try {
      return await work();
    } finally {
      this.#running--;
      this.#admit();
    }
  }

  #admit(): void {
    while (this.#waiting.length > 0 && this.#running < this.#waiting[0].limit) {
      this.#running++;
      this.#waiting.shift()?.begin();
    }
  }
}

const forThreads = /* @__PURE__ */ new Line();
const forCallingThread = /* @__PURE__ */ new Line();

/** Replaces each block with its ROMix, on a thread where there is one. After a halt it cleans up by itself. */
export async function mixBlocks(
  backend: Backend,
  threadLimit: number,
  work: Omit<Mixing, 'loops'>,
  halt: Halt,
): Promise<void> {
  const tableBytes = tableBytesFor(work);
  if (tableBytes > MAX_TABLE_BYTES) throw noRoomFor(tableBytes);
  // Goes on with a fresh stack, since an overflow half way would lose a place in line for good.
  await undefined;
  const mixing: Mixing = { ...work, loops: [scryptFill.id, scryptMix.id] };
  const door = backend.doorTo(scryptFill.family);
  const { addon, module } = door.engine;

  async function elsewhere(): Promise<boolean> {
    halt.check();
    if (addon) return roMix(door, mixing, halt, sliceSender(addon, threadLimit)).then(() => true);
    if (!HAS_WEB_WORKERS || module === undefined) return false;
    return mixInWorker({ family: scryptFill.family.index, module }, mixing, halt, threadLimit);
  }
  if (threadLimit > 0 && tableBytes >= tuning.minSentTableBytes && (await forThreads.run(threadLimit, elsewhere)))
    return;
  await forCallingThread.run(1, () => {
    halt.check();
    return roMix(door, mixing, halt);
  });
}
