// Whether a file has changed while it was open. Its size and times decide that, and its content is never compared.
import type { Stats } from 'node:fs';
import { because, type SnowmeltError } from '../errors.js';
import { sourceFailed } from '../seekable/source.js';
import { ignore } from './system.js';

/** File times come from a coarse clock, which ticks every 10 ms at the slowest on Linux, and every 15.6 on Windows. */
const CLOCK_TICK_MS = process.platform === 'win32' ? 17 : 11;

/** Not in the types of ES2023. */
type WithWaitAsync = { waitAsync(cells: Int32Array, index: number, value: number, ms: number): { value: unknown } };

/**
 * Waits without `setTimeout`, which would never fire under fake timers. `Atomics.waitAsync` does not keep the process
 * alive, so an open message port does that.
 */
async function sleep(ms: number): Promise<void> {
  const { port1 } = new (process.getBuiltinModule('node:worker_threads').MessageChannel)();
  port1.on('message', ignore);
  await (Atomics as unknown as WithWaitAsync).waitAsync(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms).value;
  port1.close();
}

/** A second write in the same tick of the clock would leave the times as they are. So reading begins after that tick. */
export async function untilChangesShow({ ctimeMs }: Stats): Promise<void> {
  const age = Date.now() - ctimeMs;
  if (Math.abs(age) < CLOCK_TICK_MS) await sleep(CLOCK_TICK_MS - Math.max(0, age));
}

/** Compares ctime as well as mtime, because a program can set mtime back but not ctime. */
export const isUnchanged = (before: Stats, now: Stats): boolean =>
  now.size === before.size && now.mtimeMs === before.mtimeMs && now.ctimeMs === before.ctimeMs;

const ADVICE = 'For a file that is still being written, use a stream';

export const fileChanged = (): SnowmeltError =>
  because('file-changed', sourceFailed(`the file changed while it was read. ${ADVICE}`));
