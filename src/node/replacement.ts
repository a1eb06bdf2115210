import { dirname } from 'node:path';
import { Descriptor, fsync, ignore, open } from './system.js';
import type { Target } from './target.js';
import { createTemporaryFile, type TemporaryFile } from './temporary-file.js';

export interface Replacement {
  write(file: Descriptor): Promise<void>;
  /** Runs while the file is synced, and may refuse it. */
  check?(): Promise<void>;
  /** The last chance to refuse it, just before it takes the target's place. */
  confirm(): Promise<void>;
}

/** Has a private temporary file filled, which takes the place of `target` only if all went well. */
export async function replaceFile(target: Target, { write, check, confirm }: Replacement): Promise<void> {
  const creating = createTemporaryFile(target);
  const folder = open(dirname(target.path), 'r').then((number) => new Descriptor(number), ignore);
  let temporary: TemporaryFile | undefined;
  try {
    temporary = await creating;
    await write(temporary.file);
    // The sync reports any lost write, so a failure to close the file later does not matter.
    await Promise.all([temporary.file.use(fsync), check?.()]);
    await temporary.commit(confirm);
    // Makes the new name outlast a power cut. Windows and some file systems cannot, and the data is in place either way.
    await Promise.all([(await folder)?.use(fsync).catch(ignore), temporary.release()]);
  } catch (error) {
    await temporary?.release();
    throw error;
  } finally {
    folder.then((opened) => opened?.close()).catch(ignore);
  }
}
