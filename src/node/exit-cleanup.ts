// Removes temporary files when the process exits in mid-work, by `process.exit()` or an uncaught exception.
import { unlinkSync } from 'node:fs';

/** Node's pool works on during the exit, so a file that was asked for may appear a moment later. */
const CREATION_POLLS = 100;
const POLL_MS = 5;

export interface Leftover {
  readonly path: string;
  isCreated: boolean;
}

const leftovers = new Set<Leftover>();

function isRemoved({ path, isCreated }: Leftover): boolean {
  try {
    unlinkSync(path);
    return true;
  } catch {
    return isCreated;
  }
}

function removeAll(): void {
  let rest = [...leftovers].filter((leftover) => !isRemoved(leftover));
  for (let poll = 0; poll < CREATION_POLLS && rest.length > 0; poll++) {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, POLL_MS);
    rest = rest.filter((leftover) => !isRemoved(leftover));
  }
}

/** Until the function that it returns is called. */
export function removeAtExit(leftover: Leftover): () => void {
  if (leftovers.size === 0) process.on('exit', removeAll);
  leftovers.add(leftover);
  return () => {
    leftovers.delete(leftover);
    if (leftovers.size === 0) process.off('exit', removeAll);
  };
}
