// Finds the file that an output path stands for.
import type { Stats } from 'node:fs';
import { basename, dirname, isAbsolute, resolve, sep } from 'node:path';
import { invalid } from '../input/describe.js';
import { codeOf, lstat, readlink, realpath, stat } from './system.js';

export interface Target {
  /** As the user wrote it. */
  readonly name: string;
  /** An absolute path whose last component is not a symbolic link. */
  readonly path: string;
  /** Missing if there is no such file yet. */
  readonly stats: Stats | undefined;
}

/** The folders that links such as /dev/stdout point into. */
const DESCRIPTOR_FOLDER = /^\/(proc\/.+|dev)\/fd$/;
/** Linux's own limit on symbolic links in one path. */
const MAX_LINKS = 40;

/** Unlike `resolve`, leaves `..` to the system: after a link it is the parent of the link's target. */
export function pathFrom(folder: string, path: string): string {
  if (process.platform === 'win32') return resolve(folder, path);
  return isAbsolute(path) ? path : `${folder}${sep}${path}`;
}

function unlessMissing(error: unknown): undefined {
  if (codeOf(error) !== 'ENOENT') throw error;
}

/** Follows links, so that the file is replaced and the link stays. Renaming over a device would destroy it. */
export async function resolveTarget(name: string | number): Promise<Target | number> {
  if (typeof name === 'number') return name;
  let path = isAbsolute(name) && process.platform !== 'win32' ? name : pathFrom(process.cwd(), name);
  let stats = await lstat(name).catch(unlessMissing);
  // `stat` makes the system follow the links, so it refuses a loop, and a link that the system's policy protects.
  const isDangling = stats?.isSymbolicLink() && (await stat(name).catch(unlessMissing)) === undefined;
  for (let links = 0; stats?.isSymbolicLink() && links < MAX_LINKS; links++) {
    // Someone else's link could have us create a file wherever they like.
    if (isDangling && stats.uid !== (process.geteuid?.() ?? stats.uid)) {
      throw invalid('The output', 'a link of your own, if its target does not exist', "another user's link");
    }
    const folder = await realpath(dirname(path));
    if (DESCRIPTOR_FOLDER.test(folder))
      throw invalid('The output', "a file's name or a descriptor's number", `a link to descriptor ${basename(path)}`);
    path = pathFrom(folder, await readlink(path));
    stats = await lstat(path).catch(unlessMissing);
  }
  if (stats === undefined || stats.isFile()) return { name, path, stats };
  throw invalid('The output', 'a regular file or a new one', 'a folder, device or pipe');
}
