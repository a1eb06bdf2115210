// Removes temporary files and ends plugins when the process ends in mid-work: by `process.exit()`, an uncaught
// exception or a signal.

/** The signals that can be caught, and that end a Node process which has no listener for them. */
const FATAL_SIGNALS: readonly NodeJS.Signals[] =
  process.platform === 'win32'
    ? ['SIGINT', 'SIGBREAK', 'SIGHUP']
    : ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGUSR2', 'SIGALRM', 'SIGVTALRM', 'SIGXCPU'];

const cleanUps = new Set<() => void>();

/** The process is about to end, perhaps by a signal that it sends itself, which must not be caught again. */
function cleanUpAll(): void {
  for (const cleanUp of cleanUps) {
    try {
      cleanUp();
    } catch {
      // The thing to clean up is already gone, or cannot be removed.
    }
  }
  cleanUps.clear();
  setListeners('off');
}

function cleanUpAndDie(signal: NodeJS.Signals): void {
  cleanUpAll();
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
    const isWanted = cleanUps.size > 0 && listeners.every((listener) => listener === cleanUpAndDie);
    if (isWanted !== listeners.includes(cleanUpAndDie)) process[isWanted ? 'on' : 'off'](signal, cleanUpAndDie);
  }
}

/** Deferred, because the `newListener` event fires before the listener is added. */
const standInSoon = (): void => void Promise.resolve().then(standInForDefaults);

function setListeners(to: 'on' | 'off'): void {
  const events: NodeJS.EventEmitter = process;
  events[to]('exit', cleanUpAll)[to]('newListener', standInSoon)[to]('removeListener', standInForDefaults);
  standInForDefaults();
}

/** Registers `cleanUp` to run if the process ends. Returns a function that unregisters it. */
export function cleanUpAtExit(cleanUp: () => void): () => void {
  if (cleanUps.add(cleanUp).size === 1) setListeners('on');
  return () => {
    if (cleanUps.delete(cleanUp) && cleanUps.size === 0) setListeners('off');
  };
}
