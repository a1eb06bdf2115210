// The pool of Web Workers, which start when work asks for them.
import { startWorker } from '#platform';
import { WORKER_SOURCE } from '../../generated/worker.js';
import { throwIfAborted, unlessAborted } from '../../input/signal.js';
import { wipe } from '../../secrets.js';
import { MAX_KEPT_BYTES } from '../arena.js';
import { type Mixing, tableBytesFor, type Watch } from '../operations/mix.js';
import { depthFor, type Executor, type RunResult } from './executor.js';
import { tuning } from './tuning.js';
import { WebWorker } from './web-worker.js';
import type { Question } from './worker-protocol.js';

/** A family's index, and its compiled module. */
export interface Module {
  readonly family: number;
  readonly module: object;
}

interface Member {
  readonly worker: WebWorker;
  /** By family: false once its module is on the way, and true once the worker has answered for it. */
  readonly knows: boolean[];
  /** Whether the worker is reserved for a password hash. */
  isTaken: boolean;
}

let members: Member[] = [];
/** How many workers have ended before their first answer. */
let failedStarts = 0;

function addMember(): Member | undefined {
  const started = startWorker(WORKER_SOURCE);
  if (started === undefined) return undefined;
  const worker = new WebWorker(started, () => {
    members = members.filter((member) => member.worker !== worker);
    if (!worker.hasAnswered) failedStarts++;
  });
  members.push({ worker, knows: [], isTaken: false });
  return members.at(-1);
}

/** Sends a family's module to a worker, and waits for its answer. Returns false if the worker failed. */
async function shakeHands({ worker, knows }: Member, { family, module }: Module): Promise<boolean> {
  knows[family] = false;
  try {
    await worker.ask({ kind: 'module', family, module });
    knows[family] = true;
  } catch {
    worker.end();
  }
  return knows[family];
}

function leastLoaded(candidates: readonly Member[]): Member | undefined {
  let best: Member | undefined;
  for (const member of candidates) if (best === undefined || member.worker.load < best.worker.load) best = member;
  return best;
}

/**
 * Returns the least loaded worker that is ready now. If none is idle and `mayStart` is true, it also starts another
 * worker for later runs.
 */
function readyWorker(module: Module, threadLimit: number, mayStart: boolean): WebWorker | undefined {
  const free = (): Member[] => members.slice(0, threadLimit).filter(({ isTaken }) => !isTaken);
  const allAreBusy = free().every(({ worker }) => worker.hasAnswered && worker.load > 0);
  if (mayStart && allAreBusy && members.length < threadLimit) addMember();
  for (const member of free()) if (member.knows[module.family] === undefined) void shakeHands(member, module);
  return leastLoaded(free().filter(({ knows }) => knows[module.family]))?.worker;
}

async function convertIn(worker: WebWorker, question: Question & { kind: 'run' }): Promise<RunResult> {
  const { key, run } = question;
  try {
    return (await worker.ask(question, [key.state, key.nonce, run.input])) as RunResult;
  } catch (error) {
    // A transferred buffer is empty, and its data is lost. Otherwise the input is intact, and the calling thread can
    // convert it.
    if (run.input.length === 0) throw error;
    for (const secret of [key.state, key.nonce]) wipe(secret);
    return { input: run.input };
  }
}

/**
 * An executor that uses Web Workers. It declines runs until a worker is ready. Once `getCryptoKey` returns a key, the
 * workers use WebCrypto.
 */
export function workerExecutor(
  module: Module,
  threadLimit: number,
  getCryptoKey?: () => CryptoKey | undefined,
): Executor {
  // After a worker has failed to start, this stream starts no other. The next stream tries again.
  const failedBefore = failedStarts;
  return {
    runBytes: tuning.runBytes.worker,
    depth: depthFor(threadLimit),
    run(key, run) {
      const worker = readyWorker(module, threadLimit, failedStarts === failedBefore);
      if (worker === undefined) return undefined;
      const cryptoKey = getCryptoKey?.();
      const copy = { ...key, state: cryptoKey ? new Uint8Array(0) : key.state.slice(), nonce: key.nonce.slice() };
      return convertIn(worker, { kind: 'run', family: module.family, key: copy, run, cryptoKey });
    },
  };
}

/**
 * Mixes a copy of the parts in a worker. The worker is ended afterwards, since that is the only way to free wasm memory
 * at once. The exception is a success with a small table: the next hash can reuse that table until the idle worker
 * ends.
 * Returns false if no worker did the work. The parts are then unchanged.
 */
export async function mixInWorker(
  module: Module,
  mixing: Mixing,
  { signal, report }: Watch,
  threadLimit: number,
): Promise<boolean> {
  const free = leastLoaded(members.filter(({ isTaken }) => !isTaken));
  const member = free?.worker.load !== 0 && members.length < threadLimit ? addMember() : free;
  if (member === undefined) return false;
  const { worker } = member;
  member.isTaken = true;
  try {
    if (!member.knows[module.family] && !(await shakeHands(member, module))) return false;
    const parts = mixing.parts.slice();
    worker.onProgress = report;
    const asked = worker.ask({ kind: 'mix', family: module.family, mixing: { ...mixing, parts } }, [parts]);
    // The worker wipes its table before it answers, also when it is cancelled.
    await unlessAborted(signal, () => asked).catch(() => worker.cancel());
    const output = (await asked).outputs?.[0];
    if (output === undefined) return false;
    try {
      throwIfAborted(signal);
      mixing.parts.set(output);
      member.isTaken = tableBytesFor(mixing) > MAX_KEPT_BYTES;
      return true;
    } finally {
      wipe(output);
    }
  } catch {
    return false;
  } finally {
    worker.onProgress = undefined;
    if (member.isTaken) worker.end();
  }
}
