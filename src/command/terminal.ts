// Node notes the terminal's settings when it starts and when it first turns the echo off, and puts them back when it
// exits. That undoes what a neighbour in the pipeline, such as `less` or another `age`, has set meanwhile.
import { closeSync } from 'node:fs';
import { useDefaultAction } from './signals.js';
import { IS_WINDOWS } from './system.js';

/** Far more file descriptors than the command opens. */
const MAX_DESCRIPTORS = 256;

/** Node cannot restore a terminal's settings through a closed file descriptor. */
function closeTerminals(): void {
  const { isatty } = process.getBuiltinModule('node:tty');
  for (let descriptor = 0; descriptor < MAX_DESCRIPTORS; descriptor++) if (isatty(descriptor)) closeSync(descriptor);
}

/**
 * Keeps Node from restoring the terminal's settings at exit. An exit listener that writes to the terminal must be
 * prepended, to run before this one.
 */
export function leaveTerminalAsItIs(): void {
  if (IS_WINDOWS) return;
  // Node's own handlers for these signals would restore the settings too.
  for (const signal of ['SIGINT', 'SIGTERM'] as const) useDefaultAction(signal);
  process.once('exit', closeTerminals);
}
