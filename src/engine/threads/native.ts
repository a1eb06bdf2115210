// The addon's threads; native/binding/pool.c runs them.
import { STATUS_DONE } from '../../generated/layout.js';
import type { Addon, SendErrand } from '../../platform/types.js';
import type { Door } from '../door.js';
import type { SendSlice } from '../operations/ro-mix.js';
import { describeRun } from '../operations/run.js';
import { verdictOf } from '../workspace.js';
import { notDone, type Place } from './place.js';

/** Who waits for each errand, by its slot. */
const waiting = /* @__PURE__ */ new Map<number, (status: number) => void>();
let sendErrand: SendErrand | undefined;

function onDone(slot: number, status: number): void {
  const resolve = waiting.get(slot);
  waiting.delete(slot);
  resolve?.(status);
}

/** Has a thread carry out a copy of the workspace's request. Nothing if none takes it. */
function start(addon: Addon, input: Uint8Array, output: Uint8Array, threadLimit: number): Promise<number> | undefined {
  sendErrand ??= addon.openThreads(onDone);
  const slot = sendErrand?.(input, output, threadLimit);
  return slot === undefined ? undefined : new Promise((resolve) => waiting.set(slot, resolve));
}

export function nativePlace(addon: Addon, door: Door): Place {
  return {
    minRunBytes: 32 * 1024,
    fullRunBytes: 256 * 1024,
    isFree: (threadLimit) => waiting.size < 2 * threadLimit + 2,
    async send(key, run, reserve, threadLimit) {
      const { input } = run;
      const output = reserve();
      const status = door.call(key, key.variant, (workspace) => {
        workspace.setSteps(describeRun(workspace, key, run.index, run.endsStream), input.length, output.length);
        return start(addon, input, output, threadLimit);
      });
      return status ? { input, outputs: [output], isGood: (await status) === STATUS_DONE } : notDone(run);
    },
  };
}

export function sliceSender(addon: Addon, threadLimit: number): SendSlice {
  return (table) => start(addon, table, table, threadLimit)?.then((status) => void verdictOf(status));
}
