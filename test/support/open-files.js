import { existsSync, readdirSync, readlinkSync, realpathSync } from 'node:fs';
import { join } from 'node:path';

/** On Linux, each file that a process has open: a `path` by which to reach it, and its `name`. */
export function openFiles(pid = process.pid) {
  const folder = `/proc/${pid}/fd`;
  return (existsSync(folder) ? readdirSync(folder) : []).flatMap((number) => {
    try {
      return [{ path: join(folder, number), name: readlinkSync(join(folder, number)) }];
    } catch {
      return [];
    }
  });
}

/** A path to each temporary file that a process has in the folder, with a name or without. */
export function temporaryFiles(folder, pid = process.pid) {
  const unnamed = openFiles(pid).filter(({ name }) => name.startsWith(`${realpathSync(folder)}/#`));
  const named = readdirSync(folder).filter((name) => name.endsWith('.tmp'));
  return [...unnamed.map(({ path }) => path), ...named.map((name) => join(folder, name))];
}
