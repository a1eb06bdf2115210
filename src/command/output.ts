// Decides how the output is written, and refuses one that would destroy something.
import { accessSync, constants, lstatSync, type Stats } from 'node:fs';
import { resolve } from 'node:path';
import { fileNamed, type Input } from './input.js';
import { cannot, Failure, quoted } from './messages.js';
import { isSameFile, isTerminal, STDOUT, statsOf } from './system.js';

export interface Output {
  /** A file is replaced at the end. Anything else, such as a device or a pipe, gets the bytes as they come. */
  readonly kind: 'file' | 'other' | 'standard output';
  /** As the user wrote it. */
  readonly path: string;
  /** What error messages call the output. */
  readonly label: string;
  /** Missing if there is no such file yet. */
  readonly stats: Stats | undefined;
  /** True for a terminal that the user did not ask for with `-o -`. It must get only text. */
  readonly wantsText: boolean;
}

const DESCRIPTOR_PATH = /^\/(dev\/stderr|(dev|proc\/[^/]+)\/fd\/\d+)$/;

function kindOf(path: string, stats: Stats | undefined): Output['kind'] {
  const isDescriptor = DESCRIPTOR_PATH.test(resolve(path));
  // Opening /dev/stdout anew would empty a file that is being appended to, and fails for a socket.
  if (isSameFile(stats, statsOf(STDOUT)) && (isDescriptor || lstatSync(path).isSymbolicLink()))
    return 'standard output';
  const isWindowsDevice = process.platform === 'win32' && /^(nul|con)$|^\\\\\.\\/i.test(path);
  return isDescriptor || isWindowsDevice || (stats && !stats.isFile()) ? 'other' : 'file';
}

/** Node replaces the bytes of an argument that are not UTF-8 with U+FFFD, so the file would get another name. */
export function checkOutputName(path: string): void {
  if (path.includes('\ufffd')) throw new Failure(`Cannot write ${quoted(path)}: its name is not UTF-8.`);
}

function outputNamed(path: string): Output {
  if (path === '' || path === '-') {
    const wantsText = path === '' && isTerminal(STDOUT);
    return { kind: 'standard output', path, label: 'standard output', stats: statsOf(STDOUT), wantsText };
  }
  checkOutputName(path);
  const label = quoted(path);
  const stats = statsOf(path);
  if (stats?.isDirectory()) throw new Failure(`Cannot write ${label}: it is a folder.`);
  try {
    const kind = kindOf(path, stats);
    // Replacing the file by a rename would bypass its write protection, so that is checked here.
    if (stats && kind === 'file') accessSync(path, constants.W_OK);
    return { kind, path, label, stats, wantsText: false };
  } catch (error) {
    throw cannot(`write ${label}`, error);
  }
}

export function chooseOutput(
  path: string,
  input: Input,
  keyFiles: readonly string[],
  mayReplaceInput: boolean,
): Output {
  const output = outputNamed(path);
  const holdsData = output.stats?.isFile() || output.stats?.isBlockDevice();
  if (!holdsData) return output;
  if (keyFiles.some((name) => isSameFile(statsOf(fileNamed(name)), output.stats))) {
    throw new Failure(`Cannot write ${output.label}: it is one of the key files.`);
  }
  if (isSameFile(input.stats, output.stats) && !(mayReplaceInput && output.kind === 'file')) {
    throw new Failure(`Cannot write ${output.label}: it is the input.`);
  }
  return output;
}
