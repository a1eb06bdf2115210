// Removes temporary files when the process ends in mid-work: by `process.exit()`, an uncaught exception or a signal.
import { unlinkSync } from 'node:fs';

/** The signals that can be caught, and that end a Node process which has no listener for them. */
const FATAL_SIGNALS: readonly NodeJS.Signals[] =
  process.platform === 'win32'
    ? ['SIGINT', 'SIGBREAK', 'SIGHUP']
    : ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGUSR2', 'SIGALRM', 'SIGVTALRM', 'SIGXCPU'];

const leftovers = new Set<string>();

/** The process is about to end, perhaps by a signal that it sends itself, which must not be caught again. */
function removeAll(): void {
  for (const path of leftovers) {
    try {
      unlinkSync(path);
    } catch {
      // It has been renamed or removed, or never will be.
    }
  }
  leftovers.clear();
  setListeners('off');
}

function removeAndDie(signal: NodeJS.Signals): void {
  removeAll();
  // Windows can send only a signal that always ends the process.
  process.kill(process.pid, process.platform === 'win32' ? 'SIGKILL' : signal);
}

/**
 * Listens for a signal only while nothing else does, and so only in place of the default action. A program's own
 * listener may mean to go on with the work, and some libraries end the process only if theirs is the last one.
 */
function standInForDefaults(): void {
  for (const signal of FATAL_SIGNALS) {
    const listeners = process.listeners(signal);
    const isWanted = leftovers.size > 0 && listeners.every((listener) => listener === removeAndDie);
    if (isWanted !== listeners.includes(removeAndDie)) process[isWanted ? 'on' : 'off'](signal, removeAndDie);
  }
}

/** For `newListener`, which comes before the listener is added. */
const standInSoon = (): void => void Promise.resolve().then(standInForDefaults);

function setListeners(to: 'on' | 'off'): void {
  const events: NodeJS.EventEmitter = process;
  events[to]('exit', removeAll)[to]('newListener', standInSoon)[to]('removeListener', standInForDefaults);
  standInForDefaults();
}

/** Until the function that it returns is called. */
export function removeAtExit(leftover: string): () => void {
  if (leftovers.add(leftover).size === 1) setListeners('on');
  return () => {
    if (leftovers.delete(leftover) && leftovers.size === 0) setListeners('off');
  };
}
