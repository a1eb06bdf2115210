import { rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { randomBytes } from '../random.js';
import { removeAtExit } from './exit-cleanup.js';
import { createPrivate, Descriptor, fsync, ignore, open, rename } from './system.js';
import { pathFrom, type Target } from './target.js';

export interface Replacement {
  write(file: Descriptor): Promise<void>;
  /** Runs while the file is synced, and may refuse it. */
  check(): Promise<void>;
  /** The last word, just before the rename. */
  confirm(): Promise<void>;
}

/** The user has never heard of the temporary file. */
function withUsersPath(error: unknown, temporary: string, name: string): unknown {
  const failure = error as NodeJS.ErrnoException;
  if (failure?.path !== temporary) return error;
  const message = `${failure.message.split(', ')[0]}, ${failure.syscall} '${name}'`;
  const { errno, code, syscall } = failure;
  return Object.assign(new Error(message), { errno, code, syscall, path: name });
}

/** Has a private temporary file filled, which takes the place of `target` only if all went well. */
export async function replaceFile(target: Target, { write, check, confirm }: Replacement): Promise<void> {
  const parent = dirname(target.path);
  const path = pathFrom(parent, `.snowmelt-${Buffer.from(randomBytes(8)).toString('hex')}.tmp`);
  const leftover = { path, isCreated: false };
  const forget = removeAtExit(leftover);
  const creating = createPrivate(path);
  const folder = open(parent, 'r').then((number) => new Descriptor(number), ignore);
  let file: Descriptor | undefined;
  try {
    file = new Descriptor(await creating);
    leftover.isCreated = true;
    await write(file);
    await Promise.all([file.use(fsync), check()]);
    // The sync has reported any lost write, so only Windows needs the file closed first.
    const closing = file.close().catch(ignore);
    if (process.platform === 'win32') await closing;
    await confirm();
    await Promise.all([rename(path, target.path), closing]);
    // Makes the rename outlast a power cut. Windows and some file systems cannot, and the data is in place either way.
    await (await folder)?.use(fsync).catch(ignore);
  } catch (error) {
    await file?.close().catch(ignore);
    if (file) await rm(path, { force: true });
    throw withUsersPath(error, path, target.name);
  } finally {
    forget();
    folder.then((opened) => opened?.close()).catch(ignore);
  }
}
