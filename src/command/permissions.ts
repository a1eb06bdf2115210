// Sets the permissions of a ciphertext file after the library has written it, readable only by its owner.
// A plaintext file stays private. If the replaced file had an ACL, its mode does not show who could read it, so copying
// that mode could let others in.
import { closeSync, constants, fchmodSync, fchownSync, fstatSync, openSync, realpathSync, type Stats } from 'node:fs';
import type { Output } from './output.js';
import { IS_WINDOWS } from './system.js';

function attempt(act: () => void): boolean {
  try {
    act();
    return true;
  } catch {
    return false;
  }
}

function inherit(descriptor: number, { uid, gid, mode }: Stats): void {
  const hasGroup = attempt(() => fchownSync(descriptor, -1, gid));
  // Another group must not get the rights of the old one.
  fchmodSync(descriptor, mode & (hasGroup ? 0o777 : 0o707));
  fchownSync(descriptor, uid, -1);
}

/** A file keeps the mode and owners of the one that it replaced, or follows the umask. Where the system refuses, it stays private. */
function setPermissions(path: string, replaced: Stats | undefined): void {
  if (IS_WINDOWS) return;
  attempt(() => {
    // In a shared folder, someone may have put a link to another file there since.
    const descriptor = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    try {
      const { uid, nlink } = fstatSync(descriptor);
      if (uid !== process.geteuid?.() || nlink !== 1) return;
      if (replaced) inherit(descriptor, replaced);
      else fchmodSync(descriptor, 0o666 & ~process.umask());
    } finally {
      closeSync(descriptor);
    }
  });
}

/**
 * Returns a function to call once `path` has been written. A symbolic link is resolved now, and never followed
 * afterwards.
 */
export function planPermissions({ path, stats }: Output): () => void {
  const target = stats === undefined ? path : realpathSync.native(path);
  return () => setPermissions(target, stats);
}
