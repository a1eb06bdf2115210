import { type FileHandle, open, realpath, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { invalid } from '../input/describe.js';
import { randomBytes } from '../random.js';

/** Follows a link, so that the file is replaced and the link stays. Renaming over a device would destroy it. */
export async function resolveTarget(path: string): Promise<string> {
  try {
    if ((await stat(path)).isFile()) return await realpath(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return path;
    throw error;
  }
  throw invalid('outputPath', 'a regular file or a new one', 'a folder, device or pipe');
}

function ignore(): undefined {}

/** Has `write` fill a private temporary file, which takes the place of `target` only if all went well. */
export async function replaceFile(
  target: string,
  signal: AbortSignal | undefined,
  write: (file: FileHandle) => Promise<void>,
): Promise<void> {
  const temporary = join(dirname(target), `.snowmelt-${Buffer.from(randomBytes(8)).toString('hex')}.tmp`);
  const file = await open(temporary, 'wx', 0o600);
  const folder = open(dirname(target), 'r').catch(ignore);
  try {
    await write(file);
    await file.sync();
    await file.close();
    if (signal?.aborted) throw signal.reason;
    await rename(temporary, target);
    // Makes the rename outlast a power cut. Windows and some file systems cannot, and the data is in place either way.
    await (await folder)?.sync().catch(ignore);
  } catch (error) {
    await file.close().catch(ignore);
    await rm(temporary, { force: true });
    throw error;
  } finally {
    folder.then((handle) => handle?.close()).catch(ignore);
  }
}
