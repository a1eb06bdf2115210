// A private file beside an output, which takes the output's name once it is whole.
import { constants, openSync, unlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { theAddon } from '../engine/backends.js';
import { randomBytes } from '../random.js';
import { cleanUpAtExit } from './exit-cleanup.js';
import { codeOf, Descriptor, ignore, open, rename, systemError, unlink, WRITE_FLAGS } from './system.js';
import { pathFrom, type Target } from './target.js';

export interface Replacement {
  readonly target: Target;
  /** Writes the new file, and syncs it. */
  fill(file: Descriptor): Promise<void>;
  /** Called at the last moment. If it throws, the target stays as it is. */
  confirm(): Promise<void>;
}

/** Linux's flags, which Node does not name. */
const O_TMPFILE = 0o20000000 | constants.O_DIRECTORY;
const O_PATH = 0o10000000;

/** Freeing a smaller file takes less time than handing that work to another thread. */
const MIN_SLOW_TO_FREE_BYTES = 2 ** 20;

/** Whether an unnamed file is known to be linkable. Linking it needs /proc, which may be missing. */
let canNameFiles = false;

const sparePathFor = ({ path }: Target): string =>
  pathFrom(dirname(path), `.snowmelt-${Buffer.from(randomBytes(8)).toString('hex')}.tmp`);

/** The user has never heard of the temporary file, so the error names the output. */
function failAs(syscall: string, { name }: Target, error: unknown): never {
  const { errno, code, message } = error as NodeJS.ErrnoException;
  throw Object.assign(new Error(`${message.split(', ')[0]}, ${syscall} '${name}'`), {
    errno,
    code,
    syscall,
    path: name,
  });
}

/**
 * Writes through an unnamed file (O_TMPFILE), which the system frees however the process ends. Returns false where such
 * files are not available.
 */
async function throughUnnamedFile({ target, fill, confirm }: Replacement): Promise<boolean> {
  const addon = process.platform === 'linux' ? theAddon() : 'only Linux has such files';
  if (typeof addon === 'string') return false;
  const file = await open(dirname(target.path), WRITE_FLAGS | O_TMPFILE, 0o600).catch(ignore);
  if (file === undefined) return false;
  let old: Descriptor | undefined;
  let errno: number | undefined;
  try {
    canNameFiles ||= Boolean(addon.canNameFile(file.number));
    if (!canNameFiles) return false;
    await fill(file);
    // The addon renames synchronously. Keeping the old file open defers the slow work of freeing it to `close`, which
    // runs on another thread.
    if ((target.stats?.size ?? 0) >= MIN_SLOW_TO_FREE_BYTES) old = await open(target.path, O_PATH).catch(ignore);
    await confirm();
    errno = addon.nameFile(file.number, Buffer.from(`${target.path}\0`), Buffer.from(`${sparePathFor(target)}\0`));
    if (errno !== 0) failAs('rename', target, systemError(errno));
    return true;
  } finally {
    await Promise.all([old?.close(), file.close(errno === 0)]);
  }
}

async function throughNamedFile({ target, fill, confirm }: Replacement): Promise<void> {
  const path = sparePathFor(target);
  const forget = cleanUpAtExit(() => unlinkSync(path));
  let file: Descriptor | undefined;
  try {
    // Synchronous, so that the process cannot exit while the file is being created.
    file = new Descriptor(openSync(path, WRITE_FLAGS | constants.O_CREAT | constants.O_EXCL, 0o600));
    await fill(file);
    // Windows cannot rename an open file.
    await file.close(true);
    await confirm();
    await rename(path, target.path).catch((error) => failAs('rename', target, error));
  } catch (cause) {
    if (!file) failAs('open', target, cause);
    await file.close();
    // A leftover file may hold plaintext, so a failure to remove it takes priority over the original error.
    await unlink(path).catch((error) => {
      if (codeOf(error) !== 'ENOENT') throw Object.assign(error, { cause });
    });
    throw cause;
  } finally {
    forget();
  }
}

export async function replaceFile(replacement: Replacement): Promise<void> {
  if (!(await throughUnnamedFile(replacement))) await throughNamedFile(replacement);
}
