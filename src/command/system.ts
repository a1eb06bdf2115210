import { fstatSync, type Stats, statSync } from 'node:fs';

export const [STDIN, STDOUT, STDERR] = [0, 1, 2];
export const IS_WINDOWS = process.platform === 'win32';

export function ignore(): undefined {}

/** Returns undefined if the file cannot be examined. The code that opens the file later reports the cause. */
export function statsOf(file: string | number): Stats | undefined {
  try {
    return typeof file === 'number' ? fstatSync(file) : statSync(file);
  } catch {
    return undefined;
  }
}

/**
 * On Windows, `dev` is ignored, because some versions of Node report different values for a path and a descriptor. An
 * `ino` of 0 never matches there, because a device has no file number.
 */
export const isSameFile = (a: Stats | undefined, b: Stats | undefined): boolean =>
  a !== undefined && b !== undefined && a.ino === b.ino && (IS_WINDOWS ? a.ino !== 0 : a.dev === b.dev);

/** node:tty takes milliseconds to load, and only a device can be a terminal. */
export function isTerminal(descriptor: number): boolean {
  const mayBe = IS_WINDOWS || statsOf(descriptor)?.isCharacterDevice() === true;
  return mayBe && process.getBuiltinModule('node:tty').isatty(descriptor);
}
