// A private file beside an output, which takes the output's name once it is whole.
import { constants, openSync } from 'node:fs';
import { dirname } from 'node:path';
import { theAddon } from '../engine/backends.js';
import { randomBytes } from '../random.js';
import { removeAtExit } from './exit-cleanup.js';
import { Descriptor, ignore, open, rename, systemError, unlink, WRITE_FLAGS } from './system.js';
import { pathFrom, type Target } from './target.js';

export interface TemporaryFile {
  readonly file: Descriptor;
  /** Puts the file in the target's place, unless `confirm` throws. That is called at the last moment. */
  commit(confirm: () => Promise<void>): Promise<void>;
  /** Closes the file, and removes it unless it was committed. */
  release(): Promise<void>;
}

/** Linux's flags, which Node does not name. The first goes with O_DIRECTORY. */
const O_TMPFILE = 0o20000000;
const O_PATH = 0o10000000;

/** Freeing a smaller file takes less time than handing that work to another thread. */
const MIN_SLOW_TO_FREE_BYTES = 2 ** 20;

/** Naming goes through /proc, which may be missing. */
let canNameFiles = false;

const sparePathFor = ({ path }: Target): string =>
  pathFrom(dirname(path), `.snowmelt-${Buffer.from(randomBytes(8)).toString('hex')}.tmp`);

/** The user has never heard of the temporary file, so the error names the output. */
function underUsersName(error: unknown, syscall: string, { name }: Target): Error {
  const { errno, code, message } = error as NodeJS.ErrnoException;
  const text = `${message.split(', ')[0]}, ${syscall} '${name}'`;
  return Object.assign(new Error(text), { errno, code, syscall, path: name });
}

/** The system frees a file without a name however the process ends. Nothing where there can be no such file. */
async function createUnnamed(target: Target): Promise<TemporaryFile | undefined> {
  const addon = process.platform === 'linux' ? theAddon() : 'only Linux has such files';
  if (typeof addon === 'string') return undefined;
  const number = await open(dirname(target.path), WRITE_FLAGS | O_TMPFILE | constants.O_DIRECTORY, 0o600).catch(ignore);
  if (number === undefined) return undefined;
  const [file, { canNameFile, nameFile }] = [new Descriptor(number), addon];
  const release = (): Promise<void> => file.close();
  canNameFiles ||= Boolean(canNameFile(number));
  if (!canNameFiles) return release().then(ignore);

  async function commit(confirm: () => Promise<void>): Promise<void> {
    // The addon works on this thread. While the old file is open, the slow work of freeing it is left to `close`.
    const isLarge = (target.stats?.size ?? 0) >= MIN_SLOW_TO_FREE_BYTES;
    const old = isLarge ? await open(target.path, O_PATH).then((held) => new Descriptor(held), ignore) : undefined;
    try {
      await confirm();
      const [path, spare] = [target.path, sparePathFor(target)].map((text) => Buffer.from(`${text}\0`));
      const errno = nameFile(file.number, path, spare);
      if (errno !== 0) throw underUsersName(systemError(errno), 'rename', target);
    } finally {
      await old?.close();
    }
  }
  return { file, commit, release };
}

/** It is created on this thread, so that no exit can come while its creation is under way. */
function createNamed(target: Target): TemporaryFile {
  const path = sparePathFor(target);
  const forget = removeAtExit(path);
  let file: Descriptor;
  try {
    file = new Descriptor(openSync(path, WRITE_FLAGS | constants.O_CREAT | constants.O_EXCL, 0o600));
  } catch (error) {
    forget();
    throw underUsersName(error, 'open', target);
  }
  let isCommitted = false;
  return {
    file,
    async commit(confirm) {
      // Windows renames no open file.
      if (process.platform === 'win32') await file.close();
      await confirm();
      await rename(path, target.path).catch((error) => {
        throw underUsersName(error, 'rename', target);
      });
      isCommitted = true;
    },
    async release() {
      await file.close();
      if (!isCommitted) await unlink(path).catch(ignore);
      forget();
    },
  };
}

export async function createTemporaryFile(target: Target): Promise<TemporaryFile> {
  return (await createUnnamed(target)) ?? createNamed(target);
}
