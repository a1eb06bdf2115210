// The addon's threads; native/binding/pool.c runs them.
import { STATUS_DONE } from '../../generated/layout.js';
import type { Addon, SendJob } from '../../platform/types.js';
import type { Door } from '../door.js';
import type { Helpers } from '../operations/mix.js';
import { describeRun } from '../operations/run.js';
import { verdictOf } from '../workspace.js';
import { depthFor, type Executor } from './executor.js';
import { tuning } from './tuning.js';

/** The callback that resolves each pending job, keyed by the job's number. */
const waiting = /* @__PURE__ */ new Map<number, (status: number) => void>();
let sendJob: SendJob | undefined;

function onDone(number: number, status: number): void {
  const resolve = waiting.get(number);
  waiting.delete(number);
  resolve?.(status);
}

/** Sends a copy of the workspace's request to a native thread. Returns undefined if no thread takes it. */
export function startJob(addon: Addon, ...job: Parameters<SendJob>): Promise<number> | undefined {
  sendJob ??= addon.openThreads(onDone);
  const number = sendJob?.(...job);
  return number === undefined ? undefined : new Promise((resolve) => waiting.set(number, resolve));
}

export function nativeExecutor(addon: Addon, door: Door, threadLimit: number): Executor {
  return {
    runBytes: tuning.runBytes.native,
    depth: depthFor(threadLimit),
    run(key, { index, input, endsStream }, allocate) {
      const output = allocate();
      const started = door.call(key, key.variant, (workspace) => {
        workspace.setSteps(describeRun(workspace, key, index, endsStream), input.length, output.length);
        return startJob(addon, input, output, threadLimit);
      });
      return started?.then((status) => ({ input, outputs: status === STATUS_DONE ? [output] : undefined }));
    },
  };
}

export function helpersIn(addon: Addon, count: number): Helpers {
  return { count, send: (table) => startJob(addon, table, table, count)?.then((status) => void verdictOf(status)) };
}
