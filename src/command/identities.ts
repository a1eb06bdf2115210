// The keys to decrypt with.
import { type DecryptOptions, unlockIdentities } from 'snowmelt/age';
import type { Input } from './input.js';
import { blame, type Labelled, readKeyFile } from './key-files.js';
import { codeOf } from './system.js';

/** The most that the library can run: 2 GiB. */
export const MAX_WORK_FACTOR = 21;

export type DecryptionKeys = Pick<DecryptOptions, 'identities' | 'passphrase' | 'maxWorkFactor'>;

export const ask = async (question: string): Promise<string> => (await import('./prompt.js')).askPassphrase(question);

/** Whether it can be used as it is. The library asks for a passphrase only if the file has one. */
async function isPlain(file: Labelled): Promise<boolean> {
  try {
    await unlockIdentities(file.keys, { passphrase: () => Promise.reject(new Error('It has a passphrase.')) });
    return true;
  } catch (error) {
    // A mistake in a key is never passed over. Other faults matter only if the file turns out to be needed.
    if (codeOf(error) === 'INVALID_ARGUMENT') throw blame([file], error);
    return false;
  }
}

async function usableFiles(names: readonly string[], input: Input): Promise<Labelled[]> {
  const [plain, locked]: Labelled[][] = [[], []];
  for (const name of names) {
    const file = await readKeyFile(name);
    ((await isPlain(file)) ? plain : locked).push(file);
  }
  return locked.length === 0 ? plain : (await import('./protected-keys.js')).unlockAsNeeded(plain, locked, input);
}

/** Without identity files, the input's own passphrase is asked for, if it has one. */
export async function withDecryptionKeys<Result>(
  names: readonly string[],
  input: Input,
  work: (keys: DecryptionKeys) => Promise<Result>,
): Promise<Result> {
  if (names.length === 0) return work({ passphrase: () => ask('Passphrase: '), maxWorkFactor: MAX_WORK_FACTOR });
  const files = await usableFiles(names, input);
  return work({ identities: files.map(({ keys }) => keys) }).catch((error) => {
    throw blame(files, error);
  });
}
