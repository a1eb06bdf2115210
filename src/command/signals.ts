import { IS_WINDOWS, ignore } from './system.js';

const FATAL: readonly NodeJS.Signals[] = ['SIGINT', 'SIGTERM', 'SIGHUP', IS_WINDOWS ? 'SIGBREAK' : 'SIGQUIT'];

/** The pid that makes `kill` signal the whole process group, which is the shell's job. */
export const WHOLE_JOB = 0;

/** Removing the last listener restores the system's default, also where Node had a handler or ignored the signal. */
export const useDefaultAction = (signal: NodeJS.Signals): void => void process.on(signal, ignore).off(signal, ignore);

/**
 * Runs the exit listeners, which restore the terminal, and then dies of the signal itself.
 * A shell breaks out of a loop only if its child died of the signal, and not for an exit status that looks the same.
 */
export function dieOf(signal: NodeJS.Signals, target = process.pid): never {
  if (!IS_WINDOWS) {
    process.once('exit', () => {
      process.removeAllListeners(signal);
      useDefaultAction(signal);
      process.kill(target, signal);
    });
  }
  const number: number | undefined = process.getBuiltinModule('node:os').constants.signals[signal];
  return process.exit(number === undefined ? 1 : 128 + number);
}

/**
 * Runs `work` with fatal signals caught, so that the exit listeners can clean up. At other times a signal is not
 * caught, and so acts at once.
 */
export async function withCleanExit<Result>(work: () => Promise<Result>): Promise<Result> {
  const die = (signal: NodeJS.Signals): never => dieOf(signal);
  for (const signal of FATAL) process.on(signal, die);
  try {
    return await work();
  } finally {
    for (const signal of FATAL) process.off(signal, die);
  }
}
