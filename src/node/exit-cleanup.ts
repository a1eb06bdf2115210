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
  stopWatching();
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
function standInForDefault(signal: NodeJS.Signals): void {
  const listeners = process.listeners(signal);
  const isWanted = leftovers.size > 0 && listeners.every((listener) => listener === removeAndDie);
  if (isWanted && listeners.length === 0) process.on(signal, removeAndDie);
  else if (!isWanted && listeners.includes(removeAndDie)) process.off(signal, removeAndDie);
}

function reviewListeners(event: string | symbol): void {
  if (FATAL_SIGNALS.includes(event as NodeJS.Signals)) standInForDefault(event as NodeJS.Signals);
}

/** For `newListener`, which comes before the listener is added. */
function reviewListenersSoon(event: string | symbol): void {
  Promise.resolve(event).then(reviewListeners);
}

function startWatching(): void {
  const events: NodeJS.EventEmitter = process;
  events.on('exit', removeAll).on('newListener', reviewListenersSoon).on('removeListener', reviewListeners);
  for (const signal of FATAL_SIGNALS) standInForDefault(signal);
}

function stopWatching(): void {
  process.off('exit', removeAll).off('newListener', reviewListenersSoon).off('removeListener', reviewListeners);
  for (const signal of FATAL_SIGNALS) standInForDefault(signal);
}

/** Until the function that it returns is called. */
export function removeAtExit(leftover: string): () => void {
  if (leftovers.add(leftover).size === 1) startWatching();
  return () => {
    if (leftovers.delete(leftover) && leftovers.size === 0) stopWatching();
  };
}
