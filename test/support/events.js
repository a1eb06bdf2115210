// What tests wait for in place of a length of time.
import { onTestFinished, vi } from 'vitest';
import { Workspace } from '../../src/engine/workspace.js';
import { Outlet } from '../../src/streams/outlet.js';
import { pause } from './streams.js';

/** Looks once in each turn of the event loop. Only the test's own limit ends it. */
export async function until(isSo) {
  do await pause();
  while (!(await isSo()));
}

/** Gives a function that resolves once a stream's writer is waiting for its reader, and so will take no more input. */
export function watchBackpressure() {
  const { room } = Outlet.prototype;
  const waits = new Set();
  Outlet.prototype.room = function () {
    const wait = room.call(this);
    if (wait) waits.add(wait) && wait.then(() => waits.delete(wait));
    return wait;
  };
  onTestFinished(() => {
    Outlet.prototype.room = room;
  });
  return () => until(() => waits.size > 0);
}

/** Resolves once a password hash has begun on a large table, here or in a Web Worker. */
export async function untilMixing() {
  const steps = vi.spyOn(Workspace.prototype, 'setSteps');
  const posts = globalThis.Worker && vi.spyOn(Worker.prototype, 'postMessage');
  await until(
    () =>
      steps.mock.calls.some(([, length]) => length > 2 ** 20) ||
      posts?.mock.calls.some(([question]) => question?.kind === 'mix'),
  );
  for (const spy of [steps, posts]) spy?.mockRestore();
}
