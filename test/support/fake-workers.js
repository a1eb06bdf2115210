// Stands in for `#platform`: Node, with Web Workers that run on this thread, so that their arrays can be watched too.
export * from '../../src/platform/node.js';

export const HAS_WEB_WORKERS = true;

/** While set, a run cannot be posted. */
export const faults = { refusesRuns: false };

export function startWorker() {
  const scope = { postMessage: (data) => setImmediate(() => worker.onmessage({ data })) };
  const serving = import('../../src/engine/threads/worker-main.js').then(({ serve }) => serve(scope));
  const worker = {
    postMessage(data) {
      if (faults.refusesRuns && data?.kind === 'run') throw new Error('cannot be cloned');
      serving.then(() => setImmediate(() => scope.onmessage({ data })));
    },
    terminate() {},
  };
  return worker;
}
